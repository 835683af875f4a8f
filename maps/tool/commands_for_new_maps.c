// These commands make a map: `new`, `import`, `daily` and `generate`.
#include "tool/commands.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "mapfile/daily.h"
#include "mapfile/map_load.h"
#include "mapfile/map_text.h"
#include "sokoban/import.h"
#include "system/files.h"
#include "system/log.h"
#include "system/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int print_map(Map *map) {
    Bytes text = {0};
    map_write(map, &text);
    map_free(map);
    bool written = fwrite(text.data, text.size, 1, stdout) == 1 && fflush(stdout) == 0;
    if (!written) {
        log_line("snakefold-map: cannot write the map: %s", strerror(errno));
    }
    bytes_free(&text);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}

enum { ARENA_WIDTH = 40, ARENA_HEIGHT = 24 };

static const char LEGEND[] =
    "# Play this with `snakefold --map FILE`. It reloads each time that you save it.\n"
    "#   .  floor     x  wall     =  glass     _  gap     @  spawn\n"
    "#   F S T K P    fold into a flat plane, sphere, torus, Klein bottle or projective plane\n";

static const char QUEST[] = "#   g  goal      c  checkpoint     d  door     b  box     o  target\n"
                            "kind = quest\ntopology = plane\nlength = 3\n"
                            "hint = Put the box on the target, and go round the world.\n"
                            "# portal = 0,0 N 9,7 S 1 mirror\n\n[tiles]\n"
                            "......x...\n.@..T.x...\n......x...\n..b.o.xxdx\n"
                            "..c...x..x\n......x.gx\n......xxxx\n......x...\n";

static void write_arena(Bytes *text) {
    bytes_print(text,
                "#   *  food\ntopology = torus\n# portal = 4,4 N 30,18 S 3 mirror\n\n[tiles]\n");
    for (int y = 0; y < ARENA_HEIGHT; y++) {
        for (int x = 0; x < ARENA_WIDTH; x++) {
            bool wall = y % 12 == 6 && x % 20 > 7 && x % 20 < 12;
            bool trigger = y == 12 && x % 20 == 10;
            if (trigger) {
                bytes_append(text, x < 20 ? "K" : "T", 1);
            } else {
                bytes_append(text, wall ? "x" : ".", 1);
            }
        }
        bytes_append(text, "\n", 1);
    }
}

static bool write_new_file(const char *file, const Bytes *text, Error *error) {
    if (access(file, F_OK) == 0) {
        return FAIL(error, "%s exists already", file);
    }
    return file_append(file, text->data, text->size, error);
}

int command_new(const char *file, MapKind kind) {
    Bytes text = {0};
    bytes_print(&text, "%s", LEGEND);
    if (kind == MAP_QUEST) {
        bytes_print(&text, "%s", QUEST);
    } else {
        write_arena(&text);
    }
    Error error;
    bool good = true;
    if (!file) {
        good = fwrite(text.data, text.size, 1, stdout) == 1;
    } else if (!write_new_file(file, &text, &error)) {
        log_line("%s", error.text);
        good = false;
    }
    bytes_free(&text);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}

int command_import(const char *file, int level) {
    Bytes text = {0};
    Map map;
    Error error;
    bool good = file_read_text(file, SOKOBAN_MOST_BYTES, &text, &error) &&
                sokoban_import(file, &text, level, &map, &error);
    bytes_free(&text);
    if (!good) {
        log_line("%s", error.text);
        return EXIT_FAILURE;
    }
    return print_map(&map);
}

int command_daily(const char *date) {
    Day day = 0;
    Map map;
    Error error;
    if (!day_parse(date, &day, &error) || !daily_load(day, &map, &error)) {
        log_line("snakefold-map: %s", error.text);
        return EXIT_FAILURE;
    }
    return print_map(&map);
}

// A generated arena is really curved. The sides of all its rooms are the permutations of a few
// things: one fixed step leads to the next side of the same room, and another to the side glued to
// it.
enum { THINGS = 5, MOST_SIDES = 120 };

typedef struct {
    uint8_t images[THINGS];
} Permutation;

static const Permutation NEXT_SIDE = {{1, 2, 3, 0, 4}};

static const struct {
    const char *name;
    Permutation glued_side;
    int columns;
    int room_size;
} PLANS[] = {[CURVED_HYPERBOLIC] = {.name = "Five to a Corner",
                                    .glued_side = {{0, 1, 2, 4, 3}},
                                    .columns = 6,
                                    .room_size = 12},
             [CURVED_CUBE] = {.name = "Three to a Corner",
                              .glued_side = {{1, 0, 2, 3, 4}},
                              .columns = 3,
                              .room_size = 22}};

static Permutation times(Permutation first, Permutation second) {
    Permutation product;
    for (int i = 0; i < THINGS; i++) {
        product.images[i] = first.images[second.images[i]];
    }
    return product;
}

// Side n is side n % 4 of room n / 4.
typedef struct {
    Permutation sides[MOST_SIDES];
    int count;
} Sides;

// This adds the side's whole room if it is new.
static int number_of(Sides *known, Permutation side) {
    for (int i = 0; i < known->count; i++) {
        if (memcmp(&known->sides[i], &side, sizeof side) == 0) {
            return i;
        }
    }
    for (int i = 0; i < SIDE_COUNT; i++, side = times(side, NEXT_SIDE)) {
        known->sides[known->count++] = side;
    }
    return known->count - SIDE_COUNT;
}

static PortalEnd end_of(int number, int columns, int size) {
    div_t room = div(number / SIDE_COUNT, columns);
    Side side = (Side)(number % SIDE_COUNT);
    return (PortalEnd){room.rem * size + (side == SIDE_EAST ? size - 1 : 0),
                       room.quot * size + (side == SIDE_SOUTH ? size - 1 : 0), side};
}

// A post in each corner shows how many rooms meet there. Some rooms have a block in the middle.
static Tile tile_at(int x, int y, int room, int size) {
    int from_side = min_int(x, size - 1 - x);
    int from_end = min_int(y, size - 1 - y);
    int middle = (size - 1) / 2;
    if (from_side + from_end == 0) {
        return TILE_WALL;
    }
    if (size >= 8 && from_side == middle && from_end == middle) {
        return (Tile[]){TILE_FOOD, TILE_GLASS, TILE_FLOOR, TILE_WALL}[room % 4];
    }
    return size >= 16 && from_side == middle / 2 && from_end == middle / 2 ? TILE_WALL : TILE_FLOOR;
}

int command_generate(CurvedKind kind, int room_size) {
    int size = room_size ? room_size : PLANS[kind].room_size;
    int columns = PLANS[kind].columns;
    Map map = {.start_length = 3,
               .pull = true,
               .view = VIEW_UNFOLDED,
               .room_size = size,
               .portals = alloc_zeroed(MOST_SIDES / 2, sizeof(Portal))};
    snprintf(map.name, sizeof map.name, "%s", PLANS[kind].name);
    Sides known = {0};
    for (int side = number_of(&known, (Permutation){{0, 1, 2, 3, 4}}); side < known.count; side++) {
        int other = number_of(&known, times(known.sides[side], PLANS[kind].glued_side));
        if (side < other) {
            map.portals[map.portal_count++] = (Portal){
                .ends = {end_of(side, columns, size), end_of(other, columns, size)}, .width = size};
        }
    }
    map.width = columns * size;
    map.height = known.count / SIDE_COUNT / columns * size;
    map.tiles = alloc_zeroed((size_t)map_cell_count(&map), 1);
    for (Cell cell = 0; cell < map_cell_count(&map); cell++) {
        div_t x = div(map_x(&map, cell), size);
        div_t y = div(map_y(&map, cell), size);
        map.tiles[cell] = (uint8_t)tile_at(x.rem, y.rem, y.quot * columns + x.quot, size);
    }
    return print_map(&map);
}
