#include "maps/map_catalog.h"

#include "mapfile/campaign.h"
#include "mapfile/map_load.h"
#include "system/json_line.h"
#include "system/text.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool map_catalog_check_folders(const MapLists *lists, Error *error) {
    Path folder;
    for (const char *rest = lists->folders; path_list_next(&rest, &folder);) {
        folder = path_from(lists->base.text, folder.text);
        if (access(path_of("%s/.", folder.text).text, X_OK) != 0) {
            return FAIL(error, "cannot use the folder %s: %s", folder.text, strerror(errno));
        }
    }
    return true;
}

bool map_catalog_locate(const MapLists *lists, const char *name, Path *path, Error *error) {
    Path folder;
    for (const char *rest = lists->folders; !strchr(name, '/') && path_list_next(&rest, &folder);) {
        *path = path_of("%s/%s%s", path_from(lists->base.text, folder.text).text, name,
                        strchr(name, '.') ? "" : ".map");
        if (access(path->text, F_OK) == 0) {
            return true;
        }
    }
    *path = path_from(lists->base.text, name);
    return (strpbrk(name, "./") && access(path->text, F_OK) == 0) || map_locate(name, path, error);
}

LoadedMap *map_catalog_load_map(const MapLists *lists, const char *name, Error *error) {
    Path path;
    return map_catalog_locate(lists, name, &path, error) ? loaded_map_load(path.text, error) : NULL;
}

void rotation_add(Rotation *rotation, LoadedMap *loaded) {
    rotation->maps[rotation->count++] = loaded;
}

LoadedMap *rotation_find(const Rotation *rotation, const char *id) {
    for (int i = 0; i < rotation->count; i++) {
        if (strcmp(rotation->maps[i]->id, id) == 0) {
            return rotation->maps[i];
        }
    }
    return NULL;
}

bool map_catalog_load_campaign(MapCatalog *catalog, Error *error) {
    Campaign campaign;
    json_t *list = json_array();
    bool good = campaign_load(&campaign, error);
    for (int i = 0; good && i < campaign.count; i++) {
        const CampaignEntry *entry = &campaign.entries[i];
        LoadedMap *loaded = loaded_map_load(
            path_of("%s/%s.map", map_stock_directory(MAP_QUEST).text, entry->id).text, error);
        good = loaded != NULL;
        if (good) {
            const Map *map = &loaded->space->map;
            int snakes = 0;
            for (Cell cell = 0; cell < map_cell_count(map); cell++) {
                snakes += tile_is_spawn(map->tiles[cell]);
            }
            rotation_add(&catalog->rotations[MODE_QUEST], loaded);
            json_array_append_new(list, json_pack("{ss ss ss si si}", "id", loaded->id, "name",
                                                  map->name, "chapter", entry->chapter, "par",
                                                  map->par, "snakes", snakes));
        }
    }
    json_append(&catalog->campaign, list);
    bytes_put_fixed(&catalog->campaign, 0, 1);
    json_decref(list);
    return good;
}

// Any other quest is known by its contents too, so that an edited one starts with no records.
static void mark_with_hash(LoadedMap *loaded) {
    char stem[CAMPAIGN_WORD_CAPACITY];
    text_copy_printable(stem, sizeof stem, loaded->id);
    snprintf(loaded->id, sizeof loaded->id, "%s#%.8s", stem, key_text(&loaded->hash).text);
}

static void choose_quest(MapCatalog *catalog, LoadedMap *loaded) {
    Rotation *quests = &catalog->rotations[MODE_QUEST];
    catalog->chosen_quest = rotation_find(quests, loaded->id);
    if (catalog->chosen_quest && key_equals(&catalog->chosen_quest->hash, &loaded->hash)) {
        loaded_map_release(loaded);
        return;
    }
    mark_with_hash(loaded);
    rotation_add(quests, catalog->chosen_quest = loaded);
}

static bool load_rotation(MapCatalog *catalog, Mode mode, const MapLists *lists, Error *error) {
    Rotation *rotation = &catalog->rotations[mode];
    const char *rest = lists->rotations[mode];
    for (Path item; path_list_next(&rest, &item);) {
        if (rotation->count == ROTATION_MOST_MAPS) {
            return FAIL(error, "a rotation has at most %d maps", ROTATION_MOST_MAPS);
        }
        LoadedMap *loaded = map_catalog_load_map(lists, item.text, error);
        if (!loaded) {
            return false;
        }
        if (loaded_map_is_quest(loaded) && mode == MODE_ARENA && rotation->count == 0 && !rest[0]) {
            choose_quest(catalog, loaded);
            return true;
        }
        rotation_add(rotation, loaded);
        if (loaded_map_is_quest(loaded)) {
            return FAIL(error, "%s: this map is a quest, not an arena", item.text);
        }
    }
    return rotation->count > 0 ||
           FAIL(error, "the list of maps for the %s mode is empty", MODE_NAMES[mode]);
}

void map_catalog_free(MapCatalog *catalog) {
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        for (int i = 0; i < catalog->rotations[mode].count; i++) {
            loaded_map_release(catalog->rotations[mode].maps[i]);
        }
    }
    bytes_free(&catalog->campaign);
    *catalog = (MapCatalog){0};
}

void map_catalog_replace(MapCatalog *catalog, LoadedMap *stale, LoadedMap *fresh) {
    if (catalog->chosen_quest == stale) {
        catalog->chosen_quest = fresh;
        mark_with_hash(fresh);
    }
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        Rotation *rotation = &catalog->rotations[mode];
        for (int i = 0; i < rotation->count; i++) {
            if (rotation->maps[i] == stale) {
                rotation->maps[i] = loaded_map_hold(fresh);
                loaded_map_release(stale);
            }
        }
    }
}

bool map_catalog_load(MapCatalog *catalog, const MapLists *lists, Mode *failed, Error *error) {
    *failed = MODE_QUEST;
    bool good = map_catalog_load_campaign(catalog, error);
    for (int mode = 0; good && mode < MODE_COUNT; mode++) {
        *failed = (Mode)mode;
        good = mode == MODE_QUEST || load_rotation(catalog, (Mode)mode, lists, error);
    }
    return good;
}

MapLists map_lists_defaults(void) {
    MapLists lists = {0};
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        const char *maps = MODE_RULES[mode]->maps;
        snprintf(lists.rotations[mode], MAP_LIST_CAPACITY, "%s", maps ? maps : "");
    }
    return lists;
}
