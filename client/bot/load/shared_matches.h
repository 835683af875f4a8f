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
    // The match holds the map, and the replica borrows its space.
    SharedMap *map;
    Replica replica;
    bool in_step;
    // This is the latest snapshot's place in the arena's stream.
    int64_t snapshot_position;
    StreamReader stream;
    // The sessions are borrowed, and indexed by seat. An entry is NULL where the player is not one
    // of ours.
    Session *players[WORLD_MOST_SNAKES];
};

// This starts as {0}, and is empty again once its sessions have gone.
typedef struct {
    SharedMap *maps;
    SharedMatch *matches;
} SharedMatches;

// This borrows `sharing`.
Follower *shared_follower_create(SharedMatches *sharing);
