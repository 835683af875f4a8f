// Sessions in one thread share their maps and matches, so that each is held and played once.
// Whichever session gets a frame first plays it for all.
#pragma once

#include "session/session.h"
#include "session/stream_reader.h"

typedef struct SharedMap SharedMap;
typedef struct SharedMatch SharedMatch;

struct SharedMap {
    SharedMap *next;
    int holders;
    Key hash;
    Space *space;
};

struct SharedMatch {
    SharedMatch *next;
    int holders;
    uint32_t arena;
    // Held. The replica borrows its space.
    SharedMap *map;
    Replica replica;
    bool in_step;
    // The latest snapshot's place in the arena's stream.
    int64_t snapshot_position;
    StreamReader stream;
    // Borrowed, by seat. NULL where the player is not one of ours.
    Session *players[WORLD_MOST_SNAKES];
};

// Starts as {0}, and is empty again once its sessions have gone.
typedef struct {
    SharedMap *maps;
    SharedMatch *matches;
} SharedMatches;

// The caller holds what these return, which may be NULL. Each release takes NULL too.
SharedMap *shared_matches_find_map(SharedMatches *sharing, const Key *hash);
SharedMap *shared_matches_load_map(SharedMatches *sharing, const Key *hash, const Bytes *text,
                                   Error *error);
void shared_matches_release_map(SharedMatches *sharing, SharedMap *map);

// Reads the snapshot only if it is news.
SharedMatch *shared_matches_enter(SharedMatches *sharing, SharedMap *map, uint32_t arena,
                                  int64_t position, Reader *snapshot);
void shared_matches_leave(SharedMatches *sharing, SharedMatch *match);

// Borrows `sharing`.
Follower *shared_follower_create(SharedMatches *sharing);
