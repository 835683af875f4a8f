// What a session does with the maps, snapshots and frames that come.
#pragma once

#include "protocol/messages.h"
#include "replay/replica.h"

typedef struct Session Session;

typedef struct {
    // Both change to the map with the session's `map_hash`: the first only if it is at hand.
    bool (*find_map)(Session *session);
    bool (*load_map)(Session *session, const Bytes *text, Error *error);
    // `position` is where the arena's stream goes on from.
    bool (*take_snapshot)(Session *session, int seat, int64_t position, Reader *snapshot);
    // Returns false when the match no longer follows the server's.
    bool (*take_frames)(Session *session, const Frames *frames);
    void (*destroy)(Session *session);
    Replica replica;
} Follower;

// Plays them on a copy of the match that is the session's alone.
Follower *own_follower_create(void);
