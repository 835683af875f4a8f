// The heartbeat of a server in a fleet: it says how it is, and acts on what the others have done.
#pragma once

#include "fleet/player_search.h"

typedef struct {
    // These three are borrowed.
    Fleet *fleet;
    Moderation *moderation;
    PlayerSearches *searches;
    int64_t last_event;
    Nanos last_sent;
    // The database has not yet answered the last one.
    bool is_waiting;
    bool has_warned_of_key;
} Heartbeat;

// Both do nothing for a server on its own.
void heartbeat_update(Heartbeat *heartbeat, Nanos now);
void heartbeat_stop(Heartbeat *heartbeat);
