// What a server's clients have done since it started.
#pragma once

#include "protocol/messages.h"

typedef struct {
    // A late intent arrived after the tick that it was meant for.
    int64_t intents;
    int64_t late_intents;
    int64_t joins;
    int64_t redirects;
    int64_t disconnects[DISCONNECT_KICKED + 1];
} Counters;
