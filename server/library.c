#include "server/library.h"

#include "mapfile/campaign.h"
#include "mapfile/map_load.h"
#include "system/json_line.h"
#include "system/text.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

// Returns false at the end. Blanks round an item do not count, and empty items are skipped.
static bool next_item(const char **list, Path *item) {
    *list += strspn(*list, ", \t");
    size_t size = strcspn(*list, ",");
    const char *start = *list;
    *list += size;
    while (size > 0 && strchr(" \t", start[size - 1])) {
        size--;
    }
    *item = path_of("%.*s", (int)size, start);
    return size > 0;
}

bool library_check_folders(const MapLists *lists, Error *error) {
    Path folder;
    for (const char *rest = lists->folders; next_item(&rest, &folder);) {
        folder = path_from(lists->base.text, folder.text);
        if (access(path_of("%s/.", folder.text).text, X_OK) != 0) {
            return FAIL(error, "cannot use the folder %s: %s", folder.text, strerror(errno));
        }
    }
    return true;
}

bool library_locate(const MapLists *lists, const char *name, Path *path, Error *error) {
    Path folder;
    for (const char *rest = lists->folders; !strchr(name, '/') && next_item(&rest, &folder);) {
        *path = path_of("%s/%s%s", path_from(lists->base.text, folder.text).text, name,
                        strchr(name, '.') ? "" : ".map");
        if (access(path->text, F_OK) == 0) {
            return true;
        }
    }
    *path = path_from(lists->base.text, name);
    return (strpbrk(name, "./") && access(path->text, F_OK) == 0) || map_locate(name, path, error);
}

Venue *library_load_venue(const MapLists *lists, const char *name, Error *error) {
    Path path;
    return library_locate(lists, name, &path, error) ? venue_load(path.text, error) : NULL;
}

void rotation_add(Rotation *rotation, Venue *venue) {
    rotation->venues[rotation->count++] = venue;
}

Venue *rotation_find(const Rotation *rotation, const char *id) {
    for (int i = 0; i < rotation->count; i++) {
        if (strcmp(rotation->venues[i]->id, id) == 0) {
            return rotation->venues[i];
        }
    }
    return NULL;
}

bool library_load_campaign(Library *library, Error *error) {
    Campaign campaign;
    json_t *list = json_array();
    bool good = campaign_load(&campaign, error);
    for (int i = 0; good && i < campaign.count; i++) {
        const CampaignEntry *entry = &campaign.entries[i];
        Venue *venue = venue_load(
            path_of("%s/%s.map", map_stock_directory(MAP_QUEST).text, entry->id).text, error);
        good = venue != NULL;
        if (good) {
            const Map *map = &venue->space->map;
            int snakes = 0;
            for (Cell cell = 0; cell < map_cell_count(map); cell++) {
                snakes += tile_is_spawn(map->tiles[cell]);
            }
            rotation_add(&library->rotations[MODE_QUEST], venue);
            json_array_append_new(list, json_pack("{ss ss ss si si}", "id", venue->id, "name",
                                                  map->name, "chapter", entry->chapter, "par",
                                                  map->par, "snakes", snakes));
        }
    }
    json_append(&library->campaign, list);
    bytes_put_fixed(&library->campaign, 0, 1);
    json_decref(list);
    return good;
}

// Any other quest is known by its contents too, so that an edited one starts with no records.
static void mark_with_hash(Venue *venue) {
    char stem[CAMPAIGN_WORD_CAPACITY];
    text_copy_printable(stem, sizeof stem, venue->id);
    snprintf(venue->id, sizeof venue->id, "%s#%.8s", stem, key_text(&venue->hash).text);
}

static void choose_quest(Library *library, Venue *venue) {
    Rotation *quests = &library->rotations[MODE_QUEST];
    library->chosen_quest = rotation_find(quests, venue->id);
    if (library->chosen_quest && key_equals(&library->chosen_quest->hash, &venue->hash)) {
        venue_release(venue);
        return;
    }
    mark_with_hash(venue);
    rotation_add(quests, library->chosen_quest = venue);
}

bool library_load_rotation(Library *library, Mode mode, const MapLists *lists, Error *error) {
    Rotation *rotation = &library->rotations[mode];
    const char *rest = mode == MODE_ARENA ? lists->arena : lists->survival;
    // A file's name may have a comma in it.
    bool whole = strchr(rest, '.') && access(rest, F_OK) == 0;
    for (Path item = path_of("%s", rest); whole || next_item(&rest, &item); whole = false) {
        rest = whole ? "" : rest;
        if (rotation->count == ROTATION_MOST_MAPS) {
            return FAIL(error, "a rotation has at most %d maps", ROTATION_MOST_MAPS);
        }
        Venue *venue = library_load_venue(lists, item.text, error);
        if (!venue) {
            return false;
        }
        if (venue_is_quest(venue) && mode == MODE_ARENA && rotation->count == 0 && !rest[0]) {
            choose_quest(library, venue);
            return true;
        }
        rotation_add(rotation, venue);
        if (venue_is_quest(venue)) {
            return FAIL(error, "%s: this map is a quest, not an arena", item.text);
        }
    }
    return rotation->count > 0 ||
           FAIL(error, "the list of maps for the %s mode is empty", MODE_NAMES[mode]);
}

void library_free(Library *library) {
    for (int mode = 0; mode <= MODE_QUEST; mode++) {
        for (int i = 0; i < library->rotations[mode].count; i++) {
            venue_release(library->rotations[mode].venues[i]);
        }
    }
    bytes_free(&library->campaign);
    *library = (Library){0};
}

void library_replace(Library *library, Venue *stale, Venue *fresh) {
    if (library->chosen_quest == stale) {
        library->chosen_quest = fresh;
        mark_with_hash(fresh);
    }
    for (int mode = 0; mode <= MODE_QUEST; mode++) {
        Rotation *rotation = &library->rotations[mode];
        for (int i = 0; i < rotation->count; i++) {
            if (rotation->venues[i] == stale) {
                rotation->venues[i] = venue_hold(fresh);
                venue_release(stale);
            }
        }
    }
}
