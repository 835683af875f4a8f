// A map made ready to serve. The library, arenas and guests share it, so that it can be replaced
// while some of them still use it.
#pragma once

#include "net/keys.h"
#include "protocol/limits.h"
#include "space/space.h"
#include "system/files.h"

typedef struct {
    int holders;
    Space *space;
    // What clients are sent.
    Bytes text;
    Key hash;
    // Its name in commands, and for a quest in the database.
    char id[QUEST_ID_CAPACITY];
} Venue;

// Takes over the space. The caller holds the result of both.
Venue *venue_create(Space *space, const char *id);
// Logs the map's warnings. NULL on failure.
Venue *venue_load(const char *path, Error *error);

Venue *venue_hold(Venue *venue);
// Takes NULL too.
void venue_release(Venue *venue);

static inline bool venue_is_quest(const Venue *venue) {
    return venue->space->map.kind == MAP_QUEST;
}
