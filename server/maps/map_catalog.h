// These are the maps that a server offers in each mode.
#pragma once

#include "maps/loaded_map.h"
#include "rules/match.h"

#include <jansson.h>

enum { ROTATION_MOST_MAPS = 160, MAP_LIST_CAPACITY = 4096, ROOM_FOLDERS_CAPACITY = 1024 };

// The rotations are those of each Mode, then the maps that players can choose, then those of each
// standing room.
enum {
    MOST_STANDING_ROOMS = 32,
    ROTATION_OF_CHOICES = MODE_COUNT,
    FIRST_ROOM_ROTATION,
    ROTATION_COUNT = FIRST_ROOM_ROTATION + MOST_STANDING_ROOMS
};

// Each is a list with commas between its items.
typedef struct {
    // These are names or files. A list for the arena mode that is just one quest opens that quest
    // instead.
    char rotations[ROTATION_COUNT][MAP_LIST_CAPACITY];
    int room_count;
    // This is where to look for a name before the stock maps.
    char folders[MAP_LIST_CAPACITY];
    // These are each room's own folders, which come before those.
    char room_folders[MOST_STANDING_ROOMS][ROOM_FOLDERS_CAPACITY];
    // This is where relative folders start from, and where a file is looked for first. It may be
    // empty.
    Path base;
} MapLists;

// It holds its maps, unless its user says otherwise.
typedef struct {
    // A room's choices join two lists and its host's own map.
    LoadedMap *maps[2 * ROTATION_MOST_MAPS + 1];
    int count;
} Rotation;

// It starts as {0}.
typedef struct {
    Rotation rotations[ROTATION_COUNT];
    // This is the quest that the lists named, or NULL. It is borrowed from the quests.
    LoadedMap *chosen_quest;
    // These are the quests that are listed, as a JSON array with a terminator.
    Bytes campaign;
} MapCatalog;

MapLists map_lists_defaults(void);

// The caller frees the catalog either way. `failed` gets the rotation whose maps would not load.
bool map_catalog_load(MapCatalog *catalog, const MapLists *lists, int *failed, Error *error);
// This loads only the stock quests.
bool map_catalog_load_campaign(MapCatalog *catalog, Error *error);
// This lists one more quest at the end of the campaign, and takes over the caller's hold.
void map_catalog_add_quest(MapCatalog *catalog, LoadedMap *loaded, const char *chapter);
// This makes a quest the chosen one, or an arena the only one of the mode. It takes over the
// caller's hold.
void map_catalog_choose(MapCatalog *catalog, Mode mode, LoadedMap *loaded);
// This makes a daily puzzle the chosen quest. It is not listed in the campaign.
bool map_catalog_choose_daily(MapCatalog *catalog, DailyChoice daily, Error *error);
void map_catalog_free(MapCatalog *catalog);

bool map_catalog_check_folders(const MapLists *lists, Error *error);
bool map_catalog_locate(const MapLists *lists, const char *name, Path *path, Error *error);

// This takes over the caller's hold.
void rotation_add(Rotation *rotation, LoadedMap *loaded);
void rotation_clear(Rotation *rotation);
// This returns a list with the `id` and `name` of each map.
json_t *rotation_to_json(const Rotation *rotation);
// This returns the place of the first map with that id, or -1.
int rotation_place_of(const Rotation *rotation, const char *id);
// This finds a map by its id or its title, or returns NULL.
LoadedMap *rotation_find_typed(const Rotation *rotation, const char *typed);
// This returns NULL if no map has the id.
LoadedMap *rotation_find(const Rotation *rotation, const char *id);
// This returns the catalog's map from the same file as `loaded`, or else `loaded` itself.
LoadedMap *map_catalog_latest(const MapCatalog *catalog, LoadedMap *loaded);
// This puts `fresh` wherever `stale` is.
void map_catalog_replace(MapCatalog *catalog, LoadedMap *stale, LoadedMap *fresh);
