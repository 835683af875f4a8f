#include "mapfile/map_parser.h"

#include "base/numbers.h"
#include "rules/mode.h"

static Text end_text(PortalEnd end) {
    return text_of("%d,%d %c", end.x, end.y, SIDE_LETTERS[end.side]);
}

Text portal_text(const Portal *portal) {
    return text_of("%s %s %d%s", end_text(portal->ends[0]).text, end_text(portal->ends[1]).text,
                   portal->width, portal->mirror ? " mirror" : "");
}

Text fixture_text(const Fixture *fixture) {
    return text_of("%s %d", end_text(fixture->place).text, fixture->width);
}

void map_write_row(const Map *map, int y, Bytes *text) {
    uint8_t *letters = bytes_extend(text, (size_t)map->width);
    for (int x = 0; x < map->width; x++) {
        letters[x] = (uint8_t)TILE_LETTERS[map->tiles[map_cell(map, x, y)]];
    }
}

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
        bytes_print(text, "%s = %s\n", fixture->kind == FIXTURE_ARCH ? "arch" : "screen",
                    fixture_text(fixture).text);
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
        bytes_print(text, "portal = %s\n", portal_text(&map->portals[i]).text);
    }
    bytes_print(text, "[tiles]\n");
    for (int y = 0; y < map->height; y++) {
        map_write_row(map, y, text);
        bytes_append(text, "\n", 1);
    }
}

int map_first_version(const Map *map) {
    bool grows = map_has_tile(map, TILE_FOOD) || map_has_handed_food(map);
    if (map->author[0] || map->mode || (map->kind == MAP_QUEST && (grows || map->cutting))) {
        return 3;
    }
    return map->states_folds ? 2 : 1;
}

void map_write(const Map *map, Bytes *text) {
    write_as_version(map, max_int(map_first_version(map), 2), text);
}

void map_write_canonical(const Map *map, Bytes *text) {
    // The version is part of the stored hash, so it is the first that could hold the map. With any
    // other, players would lose their bests and checkpoints in custom quests.
    write_as_version(map, map_first_version(map), text);
}
