#include "maps/map_catalog.h"

#include "base/numbers.h"
#include "mapfile/campaign.h"
#include "mapfile/map_load.h"
#include "mapfile/map_parser.h"
#include "system/json_line.h"
#include "system/name.h"
#include "system/text.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool map_catalog_check_folders(const MapLists *lists, Error *error) {
    Path folder;
    const char *rest = lists->folders;
    while (path_list_next(&rest, &folder)) {
        folder = path_from(lists->base.text, folder.text);
        if (access(path_of("%s/.", folder.text).text, X_OK) != 0) {
            return FAIL(error, "cannot use the folder %s: %s", folder.text, strerror(errno));
        }
    }
    return true;
}

static bool find_in_folders(const MapLists *lists, const char *folders, const char *name,
                            Path *path) {
    if (strchr(name, '/')) {
        return false;
    }
    Path folder;
    while (path_list_next(&folders, &folder)) {
        *path = path_of("%s/%s%s", path_from(lists->base.text, folder.text).text, name,
                        strchr(name, '.') ? "" : ".map");
        if (access(path->text, F_OK) == 0) {
            return true;
        }
    }
    return false;
}

bool map_catalog_locate(const MapLists *lists, const char *name, Path *path, Error *error) {
    if (find_in_folders(lists, lists->folders, name, path)) {
        return true;
    }
    *path = path_from(lists->base.text, name);
    if (strpbrk(name, "./") && access(path->text, F_OK) == 0) {
        return true;
    }
    return map_locate(name, path, error);
}

void rotation_add(Rotation *rotation, LoadedMap *loaded) {
    rotation->maps[rotation->count++] = loaded;
}

void rotation_clear(Rotation *rotation) {
    while (rotation->count > 0) {
        loaded_map_release(rotation->maps[--rotation->count]);
    }
}

json_t *rotation_to_json(const Rotation *rotation) {
    json_t *list = json_array();
    for (int i = 0; i < rotation->count; i++) {
        const LoadedMap *loaded = rotation->maps[i];
        json_array_append_new(
            list, json_pack("{ss ss}", "id", loaded->id, "name", loaded->space->map.name));
    }
    return list;
}

int rotation_place_of(const Rotation *rotation, const char *id) {
    for (int i = 0; i < rotation->count; i++) {
        if (strcmp(rotation->maps[i]->id, id) == 0) {
            return i;
        }
    }
    return -1;
}

LoadedMap *rotation_find(const Rotation *rotation, const char *id) {
    int place = rotation_place_of(rotation, id);
    return place >= 0 ? rotation->maps[place] : NULL;
}

LoadedMap *rotation_find_typed(const Rotation *rotation, const char *typed) {
    LoadedMap *exact = rotation_find(rotation, typed);
    if (exact) {
        return exact;
    }
    for (int i = 0; i < rotation->count; i++) {
        LoadedMap *loaded = rotation->maps[i];
        if (names_match(loaded->id, typed) || names_match(loaded->space->map.name, typed)) {
            return loaded;
        }
    }
    return NULL;
}

static int count_spawns(const Map *map) {
    int count = 0;
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        if (tile_is_spawn(map->tiles[cell])) {
            count++;
        }
    }
    return count;
}

static json_t *describe_quest(const LoadedMap *loaded, const char *chapter) {
    const Map *map = &loaded->space->map;
    return json_pack("{ss ss ss si si}", "id", loaded->id, "name", map->name, "chapter", chapter,
                     "par", map->par, "snakes", count_spawns(map));
}

// This takes over the list.
static void set_campaign(MapCatalog *catalog, json_t *list) {
    catalog->campaign.size = 0;
    json_append(&catalog->campaign, list);
    bytes_put_fixed(&catalog->campaign, 0, 1);
    json_decref(list);
}

// This adds each quest to the rotation, and its description to the list.
static bool load_stock_quests(Rotation *quests, json_t *list, Error *error) {
    Campaign campaign;
    if (!campaign_load(&campaign, error)) {
        return false;
    }
    for (int i = 0; i < campaign.count; i++) {
        const CampaignEntry *entry = &campaign.entries[i];
        Path path = path_of("%s/%s.map", map_stock_directory(MAP_QUEST).text, entry->id);
        LoadedMap *loaded = loaded_map_load(path.text, error);
        if (!loaded) {
            return false;
        }
        rotation_add(quests, loaded);
        json_array_append_new(list, describe_quest(loaded, entry->chapter));
    }
    return true;
}

bool map_catalog_load_campaign(MapCatalog *catalog, Error *error) {
    json_t *list = json_array();
    bool good = load_stock_quests(&catalog->rotations[MODE_QUEST], list, error);
    set_campaign(catalog, list);
    return good;
}

void map_catalog_add_quest(MapCatalog *catalog, LoadedMap *loaded, const char *chapter) {
    loaded_map_mark_with_hash(loaded);
    json_t *list = json_loads((const char *)catalog->campaign.data, 0, NULL);
    json_array_append_new(list, describe_quest(loaded, chapter));
    set_campaign(catalog, list);
    // It may be the chosen quest.
    if (rotation_find(&catalog->rotations[MODE_QUEST], loaded->id)) {
        loaded_map_release(loaded);
    } else {
        rotation_add(&catalog->rotations[MODE_QUEST], loaded);
    }
}

static void choose_quest(MapCatalog *catalog, LoadedMap *loaded) {
    Rotation *quests = &catalog->rotations[MODE_QUEST];
    catalog->chosen_quest = rotation_find(quests, loaded->id);
    if (catalog->chosen_quest && key_equals(&catalog->chosen_quest->hash, &loaded->hash)) {
        loaded_map_release(loaded);
        return;
    }
    loaded_map_mark_with_hash(loaded);
    rotation_add(quests, loaded);
    catalog->chosen_quest = loaded;
}

void map_catalog_choose(MapCatalog *catalog, Mode mode, LoadedMap *loaded) {
    if (loaded_map_is_quest(loaded)) {
        choose_quest(catalog, loaded);
    } else {
        rotation_clear(&catalog->rotations[mode]);
        rotation_add(&catalog->rotations[mode], loaded);
    }
}

bool map_catalog_choose_daily(MapCatalog *catalog, DailyChoice daily, Error *error) {
    Map map;
    if (!daily_load(daily.day, &map, error)) {
        return false;
    }
    Text id = text_of("daily-%s", day_text(daily.day).text);
    LoadedMap *loaded = loaded_map_create(space_create(&map), id.text);
    loaded->daily = daily;
    choose_quest(catalog, loaded);
    return true;
}

static LoadedMap *find_by_source(const MapCatalog *catalog, const Key *source) {
    for (const Rotation *rotation = catalog->rotations;
         rotation < catalog->rotations + ROTATION_COUNT; rotation++) {
        for (int i = 0; i < rotation->count; i++) {
            if (key_equals(&rotation->maps[i]->source, source)) {
                return rotation->maps[i];
            }
        }
    }
    return NULL;
}

LoadedMap *map_catalog_latest(const MapCatalog *catalog, LoadedMap *loaded) {
    if (key_equals(&loaded->source, &(Key){0})) {
        return loaded;
    }
    LoadedMap *latest = find_by_source(catalog, &loaded->source);
    return latest ? latest : loaded;
}

// Many rotations name the same few maps.
static LoadedMap *load_once(const MapCatalog *catalog, const MapLists *lists, int number,
                            const char *name, Error *error) {
    Path path;
    const char *own_folders =
        number < FIRST_ROOM_ROTATION ? "" : lists->room_folders[number - FIRST_ROOM_ROTATION];
    if (!find_in_folders(lists, own_folders, name, &path) &&
        !map_catalog_locate(lists, name, &path, error)) {
        return NULL;
    }
    Key source = key_from_hash(path.text, strlen(path.text));
    LoadedMap *loaded = find_by_source(catalog, &source);
    if (loaded) {
        return loaded_map_hold(loaded);
    }
    loaded = loaded_map_load(path.text, error);
    if (loaded) {
        loaded->source = source;
    }
    return loaded;
}

static bool load_rotation(MapCatalog *catalog, int number, const MapLists *lists, Error *error) {
    Rotation *rotation = &catalog->rotations[number];
    const char *rest = lists->rotations[number];
    Path item;
    while (path_list_next(&rest, &item)) {
        if (rotation->count == ROTATION_MOST_MAPS) {
            return FAIL(error, "a rotation has at most %d maps", ROTATION_MOST_MAPS);
        }
        LoadedMap *loaded = load_once(catalog, lists, number, item.text, error);
        if (!loaded) {
            return false;
        }
        if (loaded_map_is_quest(loaded) && number == MODE_ARENA && rotation->count == 0 &&
            !rest[0]) {
            choose_quest(catalog, loaded);
            return true;
        }
        rotation_add(rotation, loaded);
        if (loaded_map_is_quest(loaded)) {
            return FAIL(error, "%s: this map is a quest, not an arena", item.text);
        }
    }
    if (rotation->count > 0 || number == ROTATION_OF_CHOICES) {
        return true;
    }
    if (number >= MODE_COUNT) {
        return FAIL(error, "the room's list of maps is empty");
    }
    return FAIL(error, "the list of maps for the %s mode is empty", MODE_NAMES[number]);
}

void map_catalog_free(MapCatalog *catalog) {
    for (int i = 0; i < ROTATION_COUNT; i++) {
        rotation_clear(&catalog->rotations[i]);
    }
    bytes_free(&catalog->campaign);
    *catalog = (MapCatalog){0};
}

void map_catalog_replace(MapCatalog *catalog, LoadedMap *stale, LoadedMap *fresh) {
    fresh->source = stale->source;
    if (catalog->chosen_quest == stale) {
        catalog->chosen_quest = fresh;
        loaded_map_mark_with_hash(fresh);
    }
    for (int number = 0; number < ROTATION_COUNT; number++) {
        Rotation *rotation = &catalog->rotations[number];
        for (int i = 0; i < rotation->count; i++) {
            if (rotation->maps[i] == stale) {
                rotation->maps[i] = loaded_map_hold(fresh);
                loaded_map_release(stale);
            }
        }
    }
}

bool map_catalog_load(MapCatalog *catalog, const MapLists *lists, int *failed, Error *error) {
    *failed = MODE_QUEST;
    if (!map_catalog_load_campaign(catalog, error)) {
        return false;
    }
    for (int number = 0; number < FIRST_ROOM_ROTATION + lists->room_count; number++) {
        if (number != MODE_QUEST && !load_rotation(catalog, number, lists, error)) {
            *failed = number;
            return false;
        }
    }
    return true;
}

MapLists map_lists_defaults(void) {
    MapLists lists = {0};
    snprintf(lists.rotations[ROTATION_OF_CHOICES], MAP_LIST_CAPACITY,
             "shift, plane, sphere, torus, klein, projective, palace, meadow, atoll, twist, grid, "
             "shears, orchard, moebius, cylinder, cube, hyperbolic, cavern");
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        const char *maps = MODE_RULES[mode]->maps;
        snprintf(lists.rotations[mode], MAP_LIST_CAPACITY, "%s", maps ? maps : "");
    }
    return lists;
}
