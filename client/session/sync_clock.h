// These are the client's two readings of an arena's clock, in ticks.
//
// The player's time leads the server's by just enough for an input sent now to arrive before its
// tick. It is measured directly, from when the server says that inputs arrived, so it needs no
// guess about how the round trip divides. The confirmed time trails the server's by just enough
// that the frames up to it have usually arrived.
#pragma once

#include "protocol/messages.h"

enum { SYNC_SAMPLES = 48 };

// These are differences between the arena's clock and the local one, and the smoothed value in use.
typedef struct {
    // These are the latest samples, in a ring and in order.
    Nanos samples[SYNC_SAMPLES];
    Nanos sorted[SYNC_SAMPLES];
    int count;
    int next;
    Nanos wanted;
    Nanos offset;
} ClockOffset;

// Its owner sets `speed`, and leaves the rest 0.
typedef struct {
    Speed speed;
    ClockOffset player;
    ClockOffset confirmed;
    Nanos updated;
    Tick newest_tick;
    // These two are smoothed.
    Nanos round_trip;
    double loss;
    // This counts the ticks since a packet was last lost.
    int ticks_without_loss;
} SyncClock;

uint16_t sync_clock_stamp(Nanos now);

// This is what one packet showed. Each is negative if it showed nothing.
typedef struct {
    Nanos round_trip;
    // This runs from the oldest tick that is unread until now. The quickest recent frame is taken
    // to have needed half a round trip.
    Nanos frame_delay;
} Timing;

Timing sync_clock_observe(SyncClock *clock, const Frames *frames, Nanos now);
// The server sends no frames while a map loads, and the ticks that pass meanwhile are not lost.
void sync_clock_expect_gap(SyncClock *clock);
// A link is trusted once no packet has been lost for a while.
bool sync_clock_trusts_link(const SyncClock *clock);
// This is true if the link is trusted, or has lost nothing yet. On a lossy link each packet is
// needed to repair the last.
bool sync_clock_skips_quiet_ticks(const SyncClock *clock);

// This moves both readings smoothly towards their estimates. `extra_lead` covers the time from a
// picture being made to a key being read.
void sync_clock_advance(SyncClock *clock, Nanos now, Nanos extra_lead);

bool sync_clock_is_set(const SyncClock *clock);
// These are as of the last advance.
double sync_clock_player_time(const SyncClock *clock);
double sync_clock_confirmed_time(const SyncClock *clock);
