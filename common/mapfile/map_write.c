#include "mapfile/map_text.h"

#include "base/numbers.h"
#include "rules/mode.h"

static void write_scenery(const Map *map, Bytes *text) {
    if (map->author[0]) {
        bytes_print(text, "author = %s\n", map->author);
    }
    if (map->hint[0]) {
        bytes_print(text, "hint = %s\n", map->hint);
    }
    if (map->par) {
        bytes_print(text, "par = %d\n", map->par);
    }
    if (map->grey) {
        bytes_print(text, "grey = %d\n", map->grey);
    }
    if (map->view != VIEW_SURFACE) {
        bytes_print(text, "view = %s\n", VIEW_NAMES[map->view]);
    }
    if (map->room_size) {
        bytes_print(text, "rooms = %d\n", map->room_size);
    }
    if (map->field[0]) {
        bytes_print(text, "field = %s\nthreshold = %.17g\nrock = tiles\n", map->field,
                    map->threshold);
    }
    for (const Fixture *fixture = map->fixtures; fixture < map->fixtures + map->fixture_count;
         fixture++) {
        bytes_print(text, "%s = %d,%d %c %d\n", fixture->kind == FIXTURE_ARCH ? "arch" : "screen",
                    fixture->place.x, fixture->place.y, SIDE_LETTERS[fixture->place.side],
                    fixture->width);
    }
}

static void write_as_version(const Map *map, int version, Bytes *text) {
    bytes_print(text,
                "version = %d\nname = %s\nkind = %s\ntopology = %s\nedges = %s\n"
                "length = %d\npull = %s\n",
                version, map->name, MAP_KIND_NAMES[map->kind], TOPOLOGY_NAMES[map->topology],
                EDGES_NAMES[map->edges], map->start_length, map->pull ? "yes" : "no");
    if (map->mode) {
        bytes_print(text, "mode = %s\n", MODE_NAMES[map->mode - 1]);
    }
    if (map->cutting) {
        bytes_print(text, "cutting = yes\n");
    }
    if (map->states_folds) {
        bytes_print(text, "folds = %s\n", map->folds ? "yes" : "no");
    }
    write_scenery(map, text);
    for (int i = 0; i < map->portal_count; i++) {
        const Portal *portal = &map->portals[i];
        bytes_print(text, "portal =");
        for (const PortalEnd *end = portal->ends; end < portal->ends + 2; end++) {
            bytes_print(text, " %d,%d %c", end->x, end->y, SIDE_LETTERS[end->side]);
        }
        bytes_print(text, " %d%s\n", portal->width, portal->mirror ? " mirror" : "");
    }
    bytes_print(text, "[tiles]\n");
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            bytes_append(text, &TILE_LETTERS[map->tiles[map_cell(map, x, y)]], 1);
        }
        bytes_append(text, "\n", 1);
    }
}

static int first_version_for(const Map *map) {
    bool grows = map_has_tile(map, TILE_FOOD) || map_has_handed_food(map);
    if (map->author[0] || map->mode || (map->kind == MAP_QUEST && (grows || map->cutting))) {
        return 3;
    }
    return map->states_folds ? 2 : 1;
}

void map_write(const Map *map, Bytes *text) {
    write_as_version(map, max_int(first_version_for(map), 2), text);
}

void map_write_canonical(const Map *map, Bytes *text) {
    // The version is part of the stored hash, so it is the first that could hold the map. With any
    // other, players would lose their bests and checkpoints in custom quests.
    write_as_version(map, first_version_for(map), text);
}
