#include "panes/inside_map.h"

#include "base/alloc.h"
#include "base/numbers.h"

#include <stdlib.h>

CellBox box_union(CellBox a, CellBox b) {
    if (box_is_empty(a) || box_is_empty(b)) {
        return box_is_empty(a) ? b : a;
    }
    return (CellBox){min_int(a.left, b.left), min_int(a.top, b.top), max_int(a.right, b.right),
                     max_int(a.bottom, b.bottom)};
}

static int add_island(InsideMap *inside_map, CellBox box) {
    inside_map->islands = alloc_reserve(inside_map->islands, &inside_map->island_capacity,
                                        inside_map->island_count + 1, sizeof box);
    inside_map->islands[inside_map->island_count] = box;
    return inside_map->island_count++;
}

static void flood_island(InsideMap *inside_map, Cell start, Cell *queue) {
    const Map *map = &inside_map->space->map;
    int island = add_island(inside_map, (CellBox){0});
    int count = 0;
    queue[count++] = start;
    inside_map->island_of_cell[start] = island;
    for (int next = 0; next < count; next++) {
        int x = map_x(map, queue[next]);
        int y = map_y(map, queue[next]);
        inside_map->islands[island] =
            box_union(inside_map->islands[island], (CellBox){x, y, x + 1, y + 1});
        for (int side = 0; side < SIDE_COUNT; side++) {
            Link link = space_link(inside_map->space, TOPOLOGY_PLANE, queue[next], side);
            if (link.cell != CELL_NONE && !link.portal && map->tiles[link.cell] != TILE_GAP &&
                !inside_map->island_of_cell[link.cell]) {
                queue[count++] = link.cell;
                inside_map->island_of_cell[link.cell] = island;
            }
        }
    }
}

static void find_islands(InsideMap *inside_map) {
    const Map *map = &inside_map->space->map;
    // Island 0 is nowhere.
    add_island(inside_map, (CellBox){0});
    if (map->portal_count == 0 || !map_is_always_a_plane(map)) {
        int whole = add_island(inside_map, (CellBox){0, 0, map->width, map->height});
        for (Cell cell = 0; cell < map_cell_count(map); cell++) {
            inside_map->island_of_cell[cell] = whole;
        }
        return;
    }
    Cell *queue = alloc_zeroed((size_t)map_cell_count(map), sizeof *queue);
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        if (!inside_map->island_of_cell[cell] && !tile_is_solid(map->tiles[cell])) {
            flood_island(inside_map, cell, queue);
        }
    }
    free(queue);
}

static bool is_opening(const Space *space, Topology topology, Cell cell, Side side) {
    Link link = space_link(space, topology, cell, side);
    return link.cell != CELL_NONE &&
           (link.portal || space_gluing(&space->map, TOPOLOGY_PLANE, cell, side).cell == CELL_NONE);
}

static Side run_direction(Side side) {
    return side_dx(side) ? SIDE_SOUTH : SIDE_EAST;
}

// Whether this side of the cell carries on the opening of the cell north or west of it.
static bool continues_run(const InsideMap *inside_map, Topology topology, Cell cell, Side side) {
    const Space *space = inside_map->space;
    const Map *map = &space->map;
    Side back = side_opposite(run_direction(side));
    Cell before = space_gluing(map, TOPOLOGY_PLANE, cell, back).cell;
    if (before == CELL_NONE || !is_opening(space, topology, cell, side) ||
        !is_opening(space, topology, before, side) || is_opening(space, topology, cell, back) ||
        is_opening(space, topology, before, run_direction(side))) {
        return false;
    }
    Link own = space_link(space, topology, cell, side);
    Link other = space_link(space, topology, before, side);
    MapPose probe = map_pose_facing(v2(0, 0), v2(1, 0), false);
    return own.entry == other.entry && own.mirrored == other.mirrored &&
           own.portal == other.portal &&
           inside_map->island_of_cell[cell] == inside_map->island_of_cell[before] &&
           inside_map->island_of_cell[own.cell] == inside_map->island_of_cell[other.cell] &&
           glms_vec2_eqv(map_pose_through(probe, map, cell, side, own).origin,
                         map_pose_through(probe, map, before, side, other).origin);
}

static void add_opening(InsideMap *inside_map, Topology topology, Cell cell, Side side) {
    const Map *map = &inside_map->space->map;
    Side along = run_direction(side);
    Opening opening = {.cell = cell,
                       .side = side,
                       .link = space_link(inside_map->space, topology, cell, side),
                       .island = inside_map->island_of_cell[cell]};
    Cell next = cell;
    do {
        opening.width++;
        next = space_gluing(map, TOPOLOGY_PLANE, next, along).cell;
    } while (next != CELL_NONE && continues_run(inside_map, topology, next, side));
    opening.ends[0] = sub2(side_middle(map, cell, side), scale2(side_vector((int)along), 0.5f));
    opening.ends[1] = add2(opening.ends[0], scale2(side_vector((int)along), (float)opening.width));
    Openings *list = &inside_map->openings[topology];
    list->items = alloc_reserve(list->items, &list->capacity, list->count + 1, sizeof opening);
    list->items[list->count++] = opening;
}

static void add_openings_of_cell(InsideMap *inside_map, Cell cell) {
    for (int topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        for (int side = 0; side < SIDE_COUNT; side++) {
            if (is_opening(inside_map->space, topology, cell, side) &&
                !continues_run(inside_map, topology, cell, side)) {
                add_opening(inside_map, topology, cell, side);
            }
        }
    }
}

void inside_map_init(InsideMap *inside_map, const Space *space) {
    const Map *map = &space->map;
    *inside_map = (InsideMap){
        .space = space, .island_of_cell = alloc_zeroed((size_t)map_cell_count(map), sizeof(int))};
    find_islands(inside_map);
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        if (space->row_of_cell[cell]) {
            add_openings_of_cell(inside_map, cell);
        }
    }
}

void inside_map_free(InsideMap *inside_map) {
    for (int topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        free(inside_map->openings[topology].items);
    }
    free(inside_map->island_of_cell);
    free(inside_map->islands);
}
