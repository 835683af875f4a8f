// This finds what new links cut off. One pass over the map finds its patches, which are joined
// cells with one owner or none. Each snake's pieces are then made of patches, of which there are
// few.
#include "rules/land.h"

#include "base/alloc.h"
#include "base/numbers.h"

#include <stdlib.h>

enum { CONTESTED = -2 };

typedef struct {
    int owner;
    int size;
    int region;
    int claimant;
} Patch;

typedef struct {
    // An entry is -1 where the cell is not floor.
    int *patch_of_cell;
    Patch *patches;
    int count;
    // These are pairs of linked cells in different patches.
    CellList borders;
} Patches;

// `parents` holds disjoint sets, whose roots are their lowest members.
static int root_of(int *parents, int member) {
    while (parents[member] != member) {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    return member;
}

static void unite(int *parents, int first, int second) {
    first = root_of(parents, first);
    second = root_of(parents, second);
    parents[max_int(first, second)] = min_int(first, second);
}

static void join_to_earlier_cells(const World *world, Topology topology, Cell cell,
                                  Patches *found) {
    for (int side = 0; side < SIDE_COUNT; side++) {
        Link link = space_link(world->space, topology, cell, side);
        if (link.cell >= cell || space_blocks(world->space, link)) {
            continue;
        }
        if (land_owner(world, link.cell) == land_owner(world, cell)) {
            unite(found->patch_of_cell, cell, link.cell);
        } else {
            cell_list_add(&found->borders, cell);
            cell_list_add(&found->borders, link.cell);
        }
    }
}

static Patches find_patches(const World *world, Topology topology) {
    const Map *map = &world->space->map;
    Patches found = {.patch_of_cell = alloc_resize(NULL, (size_t)map_cell_count(map), sizeof(int))};
    int *labels = found.patch_of_cell;
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        labels[cell] = tile_is_solid(map->tiles[cell]) ? -1 : cell;
        if (labels[cell] >= 0) {
            join_to_earlier_cells(world, topology, cell, &found);
        }
    }
    // A cell's parent comes before it, and so has its patch's number by now.
    int capacity = 0;
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        if (labels[cell] == cell) {
            found.patches = alloc_reserve(found.patches, &capacity, found.count + 1, sizeof(Patch));
            found.patches[found.count] =
                (Patch){.owner = land_owner(world, cell), .size = 1, .claimant = SNAKE_NONE};
            labels[cell] = found.count++;
        } else if (labels[cell] >= 0) {
            labels[cell] = labels[labels[cell]];
            found.patches[labels[cell]].size++;
        }
    }
    return found;
}

static bool is_own(const World *world, const Patch *patch, int seat) {
    return seat != SNAKE_NONE && patch->owner != SNAKE_NONE &&
           world_are_allies(world, patch->owner, seat);
}

// This joins neighbouring patches that are not the seat's. With SNAKE_NONE that gives the regions.
static void join_patches(const World *world, const Patches *found, int seat, int *parents) {
    for (int i = 0; i < found->count; i++) {
        parents[i] = i;
    }
    for (int i = 0; i < found->borders.count; i += 2) {
        int first = found->patch_of_cell[found->borders.cells[i]];
        int second = found->patch_of_cell[found->borders.cells[i + 1]];
        if (!is_own(world, &found->patches[first], seat) &&
            !is_own(world, &found->patches[second], seat)) {
            unite(parents, first, second);
        }
    }
}

static void claim_smaller_pieces(const World *world, Patches *found, int seat, int *parents) {
    int *sizes = alloc_zeroed(2 * (size_t)found->count, sizeof *sizes);
    int *largest_in_region = sizes + found->count;
    join_patches(world, found, seat, parents);
    for (int i = 0; i < found->count; i++) {
        const Patch *patch = &found->patches[i];
        int *size = &sizes[root_of(parents, i)];
        if (!is_own(world, patch, seat)) {
            *size += patch->size;
        }
        largest_in_region[patch->region] = max_int(largest_in_region[patch->region], *size);
    }
    for (int i = 0; i < found->count; i++) {
        Patch *patch = &found->patches[i];
        if (is_own(world, patch, seat) ||
            sizes[root_of(parents, i)] == largest_in_region[patch->region]) {
            continue;
        }
        if (patch->claimant == SNAKE_NONE) {
            patch->claimant = seat;
        } else if (patch->claimant != CONTESTED &&
                   !world_are_allies(world, patch->claimant, seat)) {
            patch->claimant = CONTESTED;
        }
    }
    free(sizes);
}

void land_find_fold_claims(const World *world, Topology topology, ClaimList *claims) {
    Patches found = find_patches(world, topology);
    int *parents = alloc_zeroed((size_t)found.count, sizeof *parents);
    join_patches(world, &found, SNAKE_NONE, parents);
    for (int i = 0; i < found.count; i++) {
        found.patches[i].region = root_of(parents, i);
    }
    for (int seat = 0; seat < world->snake_capacity; seat++) {
        if (world->snakes[seat].alive) {
            claim_smaller_pieces(world, &found, seat, parents);
        }
    }
    for (Cell cell = 0; cell < map_cell_count(&world->space->map); cell++) {
        int patch = found.patch_of_cell[cell];
        if (patch >= 0 && found.patches[patch].claimant >= 0) {
            claim_list_add(claims, cell, found.patches[patch].claimant);
        }
    }
    free(parents);
    free(found.patch_of_cell);
    free(found.patches);
    free(found.borders.cells);
}
