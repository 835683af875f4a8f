#include "mapfile/curved_map.h"

#include "base/alloc.h"
#include "base/numbers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

Map curved_map_generate(CurvedKind kind, int room_size) {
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
    return map;
}
