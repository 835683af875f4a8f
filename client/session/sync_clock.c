#include "session/sync_clock.h"

#include "base/numbers.h"

#include <stdlib.h>

#define CLEAN_MARGIN (6 * MILLISECOND)
// This is room for an input to be lost and sent again twice.
#define LOSSY_MARGIN (36 * MILLISECOND)
#define MOST_SLEW (400 * MILLISECOND)
enum { TICKS_TO_TRUST_A_LINK = 10 * TICKS_PER_SECOND, LOSS_WINDOW_TICKS = 128 };

uint16_t sync_clock_stamp(Nanos now) {
    return (uint16_t)(now / MILLISECOND);
}

static void add_sample(ClockOffset *offset, Nanos sample, int percentile) {
    if (offset->count == 0) {
        offset->offset = sample;
    }
    Nanos *sorted = offset->sorted;
    // The new sample takes the place of the oldest, or a new place, and is moved into order.
    int hole = 0;
    if (offset->count < SYNC_SAMPLES) {
        hole = offset->count++;
    } else {
        while (sorted[hole] != offset->samples[offset->next]) {
            hole++;
        }
    }
    for (; hole > 0 && sorted[hole - 1] > sample; hole--) {
        sorted[hole] = sorted[hole - 1];
    }
    for (; hole + 1 < offset->count && sorted[hole + 1] < sample; hole++) {
        sorted[hole] = sorted[hole + 1];
    }
    sorted[hole] = sample;
    offset->samples[offset->next] = sample;
    offset->next = (offset->next + 1) % SYNC_SAMPLES;
    offset->wanted = sorted[offset->count * percentile / 100];
}

// This returns the first tick since the newest that should have had a packet of its own.
static Tick first_owed(const SyncClock *clock, Tick tick) {
    Tick next = clock->newest_tick ? clock->newest_tick + 1 : tick;
    if (next < tick && !tick_is_ordinary_step(next) && sync_clock_skips_quiet_ticks(clock)) {
        return next + 1;
    }
    return next;
}

static void count_loss(SyncClock *clock, Tick tick) {
    Tick missed = tick - first_owed(clock, tick);
    int passed = clock->newest_tick && tick - clock->newest_tick > 1 ? 2 : 1;
    for (Tick i = 0; i <= missed && i < LOSS_WINDOW_TICKS; i++) {
        double lost = i < missed ? 1 : 0;
        clock->loss += (lost - clock->loss) / LOSS_WINDOW_TICKS;
    }
    if (missed) {
        clock->ticks_without_loss = 0;
    } else {
        clock->ticks_without_loss =
            min_int(clock->ticks_without_loss + passed, TICKS_TO_TRUST_A_LINK);
    }
    clock->newest_tick = tick;
}

Timing sync_clock_observe(SyncClock *clock, const Frames *frames, Nanos now) {
    Timing timing = {.round_trip = -1, .frame_delay = -1};
    Nanos tick_time = frames->tick * tick_nanos(clock->speed);
    if (frames->tick > clock->newest_tick) {
        Tick oldest_unseen = first_owed(clock, frames->tick);
        count_loss(clock, frames->tick);
        add_sample(&clock->confirmed, tick_time - now, 15);
        timing.frame_delay = now + clock->confirmed.sorted[clock->confirmed.count - 1] -
                             oldest_unseen * tick_nanos(clock->speed) + clock->round_trip / 2;
    }
    if (!frames->echoes) {
        return timing;
    }
    Nanos since_sent = (uint16_t)(sync_clock_stamp(now) - frames->stamp) * MILLISECOND;
    Nanos age = frames->stamp_age_ms * MILLISECOND;
    Nanos round_trip = since_sent > age ? since_sent - age : 0;
    clock->round_trip += (round_trip - clock->round_trip) / min_int(clock->player.count + 1, 16);
    add_sample(&clock->player, (tick_time - age) - (now - since_sent), 90);
    timing.round_trip = round_trip;
    return timing;
}

void sync_clock_expect_gap(SyncClock *clock) {
    clock->newest_tick = 0;
}

bool sync_clock_trusts_link(const SyncClock *clock) {
    return clock->ticks_without_loss == TICKS_TO_TRUST_A_LINK;
}

bool sync_clock_skips_quiet_ticks(const SyncClock *clock) {
    return sync_clock_is_set(clock) && (clock->loss == 0 || sync_clock_trusts_link(clock));
}

// Time may run a quarter fast or a twentieth slow, which is hard to see. A large error is a stall
// or a new route, and is better over with at once.
static void slew(ClockOffset *offset, Nanos wanted, Nanos elapsed) {
    Nanos error = wanted - offset->offset;
    Nanos most = error > 0 ? elapsed / 4 : elapsed / 20;
    if (llabs(error) <= most || llabs(error) > MOST_SLEW) {
        offset->offset = wanted;
    } else {
        offset->offset += error > 0 ? most : -most;
    }
}

void sync_clock_advance(SyncClock *clock, Nanos now, Nanos extra_lead) {
    Nanos elapsed = now - clock->updated;
    Nanos margin = sync_clock_trusts_link(clock) ? CLEAN_MARGIN : LOSSY_MARGIN;
    slew(&clock->player, clock->player.wanted + margin + extra_lead, elapsed);
    slew(&clock->confirmed, clock->confirmed.wanted, elapsed);
    clock->updated = now;
}

bool sync_clock_is_set(const SyncClock *clock) {
    return clock->player.count > 0;
}

double sync_clock_player_time(const SyncClock *clock) {
    return (double)(clock->updated + clock->player.offset) / (double)tick_nanos(clock->speed);
}

double sync_clock_confirmed_time(const SyncClock *clock) {
    return (double)(clock->updated + clock->confirmed.offset) / (double)tick_nanos(clock->speed);
}
