// What a server has done since it started.
#pragma once

#include "protocol/messages.h"

typedef struct {
    // Each arena's count. A late tick began over a quarter of a tick after it was due.
    int64_t ticks;
    int64_t late_ticks;
    int64_t skipped_ticks;
    // A late intent arrived after the tick that it was meant for.
    int64_t intents;
    int64_t late_intents;
    int64_t joins;
    int64_t disconnects[DISCONNECT_KICKED + 1];
} Counters;
