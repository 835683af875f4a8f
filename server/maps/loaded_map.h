// This is a map made ready to serve. The catalog, arenas and clients share it, so that it can be
// replaced while some of them still use it.
#pragma once

#include "mapfile/daily.h"
#include "net/keys.h"
#include "protocol/limits.h"
#include "space/space.h"
#include "system/files.h"

typedef struct {
    int holders;
    Space *space;
    // This is what clients are sent.
    Bytes text;
    Key hash;
    // This is the hash of its file's path, if a catalog may share it.
    Key source;
    // This is its name in commands, and for a quest in the database.
    char id[QUEST_ID_CAPACITY];
    // A daily puzzle's wins are kept by its day, apart from those of quests.
    DailyChoice daily;
    // A room's host sent it, so nothing that happens on it is saved.
    bool is_from_host;
} LoadedMap;

// This takes over the space. The caller holds the result of both.
LoadedMap *loaded_map_create(Space *space, const char *id);
// This logs the map's warnings. It returns NULL on failure.
LoadedMap *loaded_map_load(const char *path, Error *error);

// Any quest but a stock one is known by its contents too, so that an edited one starts with no
// records.
void loaded_map_mark_with_hash(LoadedMap *loaded);

LoadedMap *loaded_map_hold(LoadedMap *loaded);
// This takes NULL too.
void loaded_map_release(LoadedMap *loaded);

static inline bool loaded_map_is_quest(const LoadedMap *loaded) {
    return loaded->space->map.kind == MAP_QUEST;
}
