// The heartbeat of a server in a fleet: it says how it is, and acts on what the others have done.
#pragma once

#include "server/player_search.h"

typedef struct {
    // Borrowed.
    ClientTable *clients;
    KeyText key;
    int64_t last_event;
    PlayerSearches searches;
    bool is_waiting;
    bool has_warned_of_key;
    Nanos last_sent;
    // When it said that, how many arenas it had opened.
    int opened;
} FleetSync;

// Both do nothing for a server on its own.
void fleet_sync_update(FleetSync *sync, Nanos now);
void fleet_sync_leave(FleetSync *sync);

// As the others see it.
json_t *fleet_sync_describe(const FleetSync *sync);
