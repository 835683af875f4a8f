// The maps that a server offers in each mode.
#pragma once

#include "maps/loaded_map.h"
#include "rules/match.h"

enum { ROTATION_MOST_MAPS = 160, MAP_LIST_CAPACITY = 4096 };

// Each is a list with commas between its items.
typedef struct {
    // Names or files. A list for the arena mode that is just one quest opens that quest instead.
    char rotations[MODE_COUNT][MAP_LIST_CAPACITY];
    // Where to look for a name before the stock maps.
    char folders[MAP_LIST_CAPACITY];
    // Where relative folders start from, and where a file is looked for first. It may be empty.
    Path base;
} MapLists;

// Holds its maps.
typedef struct {
    LoadedMap *maps[ROTATION_MOST_MAPS];
    int count;
} Rotation;

// Starts as {0}.
typedef struct {
    Rotation rotations[MODE_COUNT];
    // Borrowed from the quests: the one that the lists named, or NULL.
    LoadedMap *chosen_quest;
    // The stock quests, as a JSON array with a terminator.
    Bytes campaign;
} MapCatalog;

MapLists map_lists_defaults(void);

// The caller frees the catalog either way. `failed` gets the mode whose maps would not load.
bool map_catalog_load(MapCatalog *catalog, const MapLists *lists, Mode *failed, Error *error);
// Only the stock quests.
bool map_catalog_load_campaign(MapCatalog *catalog, Error *error);
void map_catalog_free(MapCatalog *catalog);

bool map_catalog_check_folders(const MapLists *lists, Error *error);
bool map_catalog_locate(const MapLists *lists, const char *name, Path *path, Error *error);
// The caller holds the result. NULL on failure.
LoadedMap *map_catalog_load_map(const MapLists *lists, const char *name, Error *error);

// Takes over the caller's hold.
void rotation_add(Rotation *rotation, LoadedMap *loaded);
// NULL if there is none.
LoadedMap *rotation_find(const Rotation *rotation, const char *id);
// Puts `fresh` wherever `stale` is.
void map_catalog_replace(MapCatalog *catalog, LoadedMap *stale, LoadedMap *fresh);
