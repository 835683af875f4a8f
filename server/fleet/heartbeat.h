// The heartbeat of a server: it saves its private rooms, and in a fleet it also says how it is and
// acts on what the others have done. A server on its own has one only when a room has changed.
#pragma once

#include "fleet/player_search.h"

typedef struct {
    // These three are borrowed.
    Fleet *fleet;
    Moderation *moderation;
    PlayerSearches *searches;
    int64_t last_event;
    Nanos last_sent;
    // The room manager's count of closed private rooms, as the database has been told it.
    int closures_sent;
    // The database has not yet answered the last one.
    bool is_waiting;
    // For a server on its own, the database could not save the last one.
    bool has_failed;
    bool has_warned_of_key;
} Heartbeat;

void heartbeat_update(Heartbeat *heartbeat, Nanos now);
// A server on its own calls this before it sends its players away, and it saves any change at once.
void heartbeat_save_rooms(Heartbeat *heartbeat);
void heartbeat_stop(Heartbeat *heartbeat);
