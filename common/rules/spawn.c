#include "rules/spawn.h"

#include "base/alloc.h"

#include <stdlib.h>

enum {
    ATTEMPTS = 32,
    MARKED_ATTEMPTS = 6,
    ROOMY_CLEARANCE = 9,
    LEAST_CLEARANCE = 3,
    // A snake further off than this cannot meet the newcomer in time.
    REACH = 2 * SPAWN_SAFE_STEPS,
    MOST_NEIGHBOURS = 256,
    // Searching a pocket for a way out takes exponential time, so a search gives up.
    SEARCH_BUDGET = 2000,
};

void spawner_free(Spawner *spawner) {
    cell_set_free(&spawner->seen);
    cell_set_free(&spawner->reserved);
    free(spawner->nearby);
}

// This returns the tick of a snake's ordinary step number `step`, counted from 0 for the next.
static Tick tick_of_step(const World *world, int step) {
    return (world->tick / TICKS_PER_STEP + 1 + step) * TICKS_PER_STEP;
}

// This is a way for one snake to live through the safe time. It avoids every body as it lies now.
typedef struct {
    const World *world;
    CellSet *reserved;
    int budget;
    // On a map too small for so long a path, the snake may circle on cells that its tail has left.
    int length;
    Cell path[SPAWN_SAFE_STEPS];
} Escape;

static bool tail_has_left(const Escape *escape, Cell cell, int step) {
    int length = escape->length;
    int last_visit = -1;
    for (int earlier = 0; earlier < step; earlier++) {
        if (world_has_food(escape->world, escape->path[earlier])) {
            length++;
        }
        if (escape->path[earlier] == cell) {
            last_visit = earlier;
        }
    }
    return last_visit >= 0 && step - last_visit > length;
}

// On success the path's cells stay reserved.
// NOLINTNEXTLINE(misc-no-recursion): it goes SPAWN_SAFE_STEPS deep at most.
static bool extend_escape(Escape *escape, Cell from, Side heading, int step) {
    if (step == SPAWN_SAFE_STEPS) {
        return true;
    }
    const World *world = escape->world;
    static const int QUARTERS[] = {0, -1, 1};
    for (int i = 0; i < COUNT_OF(QUARTERS); i++) {
        if (escape->budget == 0) {
            return false;
        }
        escape->budget--;
        Link link = world_link_on(world, tick_of_step(world, step), from,
                                  side_rotated(heading, QUARTERS[i]));
        if (link.cell == CELL_NONE || !world_cell_is_free(world, link.cell)) {
            continue;
        }
        bool fresh = cell_set_add(escape->reserved, link.cell);
        if (!fresh && !tail_has_left(escape, link.cell, step)) {
            continue;
        }
        escape->path[step] = link.cell;
        if (extend_escape(escape, link.cell, side_opposite(link.entry), step + 1)) {
            return true;
        }
        if (fresh) {
            cell_set_remove(escape->reserved, link.cell);
        }
    }
    return false;
}

static bool reserve_escape(Spawner *spawner, const World *world, Cell cell, Side heading,
                           int length) {
    Escape escape = {
        .world = world, .reserved = &spawner->reserved, .budget = SEARCH_BUDGET, .length = length};
    return extend_escape(&escape, cell, heading, 0);
}

static bool reserve_escape_of(Spawner *spawner, const World *world, int id) {
    const Snake *snake = &world->snakes[id];
    Segment head = snake_head(snake);
    return reserve_escape(spawner, world, head.cell, head.left_by, snake_length(snake));
}

typedef struct {
    int ids[MOST_NEIGHBOURS];
    int count;
} Neighbours;

// Whether a cell is new cannot be foreseen, so this does without a branch.
static inline int add_if_new(CellSet *seen, const uint8_t *tiles, Cell cell, Cell *ring,
                             int count) {
    ring[count] = cell;
    int is_new = cell_set_add(seen, cell);
    int is_open = !tile_is_solid(tiles[cell]);
    return count + (is_new & is_open);
}

// This lists the cells that are one link further out, by the links of now and of the end of the
// safe time. It returns how many there are.
static int list_next_ring(CellSet seen, const World *world, const Cell *ring, int count,
                          Cell *next) {
    const Space *space = world->space;
    const uint8_t *tiles = space->map.tiles;
    const Topology topologies[] = {fold_topology_on(world->fold, world->tick + 1), world->fold.to};
    int width = space->map.width;
    int found = 0;
    for (const Cell *from = ring; from < ring + count; from++) {
        Cell cell = *from;
        bool is_ordinary = !space_has_special_links(space, cell);
        for (int side = 0; is_ordinary && side < SIDE_COUNT; side++) {
            Cell beside = cell + side_dx(side) + side_dy(side) * width;
            found = add_if_new(&seen, tiles, beside, next, found);
        }
        for (int i = 0; !is_ordinary && i < 2 * SIDE_COUNT; i++) {
            Link link = space_link(space, topologies[i % 2], cell, i / 2);
            if (link.cell != CELL_NONE) {
                found = add_if_new(&seen, tiles, link.cell, next, found);
            }
        }
    }
    return found;
}

// The search stops at a snake. This returns how many cells are left.
static int take_out_snakes(const World *world, Cell *ring, int count, Neighbours *found) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        int id = world_occupant(world, ring[i]);
        if (id == SNAKE_NONE) {
            ring[kept++] = ring[i];
        } else if (snake_head(&world->snakes[id]).cell == ring[i]) {
            found->ids[min_int(found->count, MOST_NEIGHBOURS - 1)] = id;
            found->count++;
        }
    }
    return kept;
}

// This lists the heads in reach, nearest first. It fails if one is too close, or there are too
// many.
static bool find_neighbours(Spawner *spawner, const World *world, Cell cell, int clearance,
                            Neighbours *found) {
    cell_set_reset(&spawner->seen, &world->space->map);
    cell_set_add(&spawner->seen, cell);
    spawner->nearby = alloc_reserve(spawner->nearby, &spawner->nearby_capacity, 1, sizeof(Cell));
    spawner->nearby[0] = cell;
    int heads = 0;
    for (int id = 0; id < world->snake_capacity; id++) {
        if (world->snakes[id].alive) {
            heads++;
        }
    }
    int first = 0;
    int count = 1;
    for (int distance = 1; distance <= REACH && found->count < heads; distance++) {
        spawner->nearby = alloc_reserve(spawner->nearby, &spawner->nearby_capacity,
                                        first + count * (1 + 2 * SIDE_COUNT), sizeof(Cell));
        Cell *ring = spawner->nearby + first;
        Cell *next = ring + count;
        first += count;
        count = list_next_ring(spawner->seen, world, ring, count, next);
        count = take_out_snakes(world, next, count, found);
        if (found->count > (distance < clearance ? 0 : MOST_NEIGHBOURS)) {
            return false;
        }
    }
    return true;
}

bool spawner_is_safe(Spawner *spawner, const World *world, Cell cell, Side heading, int clearance) {
    const Map *map = &world->space->map;
    if (!world_cell_is_free(world, cell)) {
        return false;
    }
    cell_set_reset(&spawner->reserved, map);
    cell_set_add(&spawner->reserved, cell);
    Neighbours neighbours;
    neighbours.count = 0;
    if (!reserve_escape(spawner, world, cell, heading, map->start_length) ||
        !find_neighbours(spawner, world, cell, clearance, &neighbours)) {
        return false;
    }
    int stuck[MOST_NEIGHBOURS];
    int stuck_count = 0;
    for (int i = 0; i < neighbours.count; i++) {
        if (!reserve_escape_of(spawner, world, neighbours.ids[i])) {
            stuck[stuck_count++] = neighbours.ids[i];
        }
    }
    // A snake with no way out even on an empty reservation is not the newcomer's doing.
    for (int i = 0; i < stuck_count; i++) {
        cell_set_reset(&spawner->reserved, map);
        if (reserve_escape_of(spawner, world, stuck[i])) {
            return false;
        }
    }
    return true;
}

// This returns how many steps a snake could go without a touch of the keys.
static int runway(const World *world, Cell cell, Side heading) {
    int steps = 0;
    for (; steps < SPAWN_SAFE_STEPS; steps++) {
        Link link = world_link_on(world, tick_of_step(world, steps), cell, heading);
        if (link.cell == CELL_NONE || !world_cell_is_free(world, link.cell)) {
            break;
        }
        cell = link.cell;
        heading = side_opposite(link.entry);
    }
    return steps;
}

static int longest_runway(const World *world, Cell cell, Side first, Side *heading) {
    int longest = -1;
    for (int quarters = 0; quarters < SIDE_COUNT; quarters++) {
        int steps = runway(world, cell, side_rotated(first, quarters));
        if (steps > longest) {
            longest = steps;
            *heading = side_rotated(first, quarters);
        }
    }
    return longest;
}

bool spawner_find(Spawner *spawner, const World *world, Random *random, Cell *cell, Side *heading) {
    const Space *space = world->space;
    if (space->floor.count == 0) {
        return false;
    }
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        bool marked = attempt < MARKED_ATTEMPTS && space->spawns.count > 0;
        const CellList *choices = marked ? &space->spawns : &space->floor;
        *cell = choices->cells[random_below(random, choices->count)];
        int steps = longest_runway(world, *cell, (Side)random_below(random, SIDE_COUNT), heading);
        int wanted_steps = marked ? 1 : max_int(1, (ATTEMPTS - 4 - attempt) * 2 / 3);
        int clearance = max_int(LEAST_CLEARANCE, ROOMY_CLEARANCE - attempt / 4);
        if (steps >= min_int(wanted_steps, SPAWN_SAFE_STEPS) &&
            spawner_is_safe(spawner, world, *cell, *heading, clearance)) {
            return true;
        }
    }
    return false;
}
