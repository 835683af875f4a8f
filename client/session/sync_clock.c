#include "session/sync_clock.h"

#include "base/numbers.h"

#include <stdlib.h>

#define CLEAN_MARGIN (6 * MILLISECOND)
// Room for an input to be lost and sent again twice.
#define LOSSY_MARGIN (36 * MILLISECOND)
#define MOST_SLEW (400 * MILLISECOND)
enum { TICKS_TO_TRUST_A_LINK = 10 * TICKS_PER_SECOND, LOSS_WINDOW_TICKS = 128 };

uint16_t sync_clock_stamp(Nanos now) {
    return (uint16_t)(now / MILLISECOND);
}

static int compare_nanos(const void *first, const void *second) {
    Nanos a = *(const Nanos *)first;
    Nanos b = *(const Nanos *)second;
    return (a > b) - (a < b);
}

static void add_sample(ClockOffset *offset, Nanos sample, int percentile) {
    if (offset->count == 0) {
        offset->offset = sample;
    }
    offset->samples[offset->next] = sample;
    offset->next = (offset->next + 1) % SYNC_SAMPLES;
    offset->count = min_int(offset->count + 1, SYNC_SAMPLES);
    ClockOffset sorted = *offset;
    qsort(sorted.samples, (size_t)sorted.count, sizeof(Nanos), compare_nanos);
    offset->wanted = sorted.samples[sorted.count * percentile / 100];
}

static void count_loss(SyncClock *clock, Tick tick) {
    Tick missed = clock->newest_tick ? tick - clock->newest_tick - 1 : 0;
    for (Tick i = 0; i <= missed && i < LOSS_WINDOW_TICKS; i++) {
        clock->loss += ((i < missed) - clock->loss) / LOSS_WINDOW_TICKS;
    }
    clock->ticks_without_loss =
        missed ? 0 : min_int(clock->ticks_without_loss + 1, TICKS_TO_TRUST_A_LINK);
    clock->newest_tick = tick;
}

void sync_clock_observe(SyncClock *clock, const Frames *frames, Nanos now) {
    Nanos tick_time = frames->tick * TICK_NANOS;
    if (frames->tick > clock->newest_tick) {
        count_loss(clock, frames->tick);
        add_sample(&clock->confirmed, tick_time - now, 15);
    }
    if (!frames->echoes) {
        return;
    }
    Nanos since_sent = (uint16_t)(sync_clock_stamp(now) - frames->stamp) * MILLISECOND;
    Nanos age = frames->stamp_age_ms * MILLISECOND;
    Nanos round_trip = since_sent > age ? since_sent - age : 0;
    clock->round_trip += (round_trip - clock->round_trip) / min_int(clock->player.count + 1, 16);
    add_sample(&clock->player, (tick_time - age) - (now - since_sent), 90);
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
    Nanos margin = clock->ticks_without_loss < TICKS_TO_TRUST_A_LINK ? LOSSY_MARGIN : CLEAN_MARGIN;
    slew(&clock->player, clock->player.wanted + margin + extra_lead, elapsed);
    slew(&clock->confirmed, clock->confirmed.wanted, elapsed);
    clock->updated = now;
}

bool sync_clock_is_set(const SyncClock *clock) {
    return clock->player.count > 0;
}

double sync_clock_player_time(const SyncClock *clock) {
    return (double)(clock->updated + clock->player.offset) * TICKS_PER_SECOND / SECOND;
}

double sync_clock_confirmed_time(const SyncClock *clock) {
    return (double)(clock->updated + clock->confirmed.offset) * TICKS_PER_SECOND / SECOND;
}
