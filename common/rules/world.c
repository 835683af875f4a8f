#include "rules/world.h"

#include "base/alloc.h"
#include "base/numbers.h"

#include <assert.h>
#include <stdlib.h>

void world_init(World *world, const Space *space, int snake_capacity) {
    assert(snake_capacity <= WORLD_MOST_SNAKES);
    size_t cells = (size_t)map_cell_count(&space->map);
    *world = (World){
        .space = space,
        .fold = fold_long_past(space->map.topology),
        .snakes = alloc_zeroed((size_t)snake_capacity, sizeof(Snake)),
        .fold_maker = SNAKE_NONE,
        .snake_capacity = snake_capacity,
        .teams = alloc_zeroed((size_t)snake_capacity, sizeof *world->teams),
        .cuts = alloc_zeroed((size_t)snake_capacity, sizeof(Cut)),
        .contents = alloc_zeroed(cells, sizeof *world->contents),
        .food_places = alloc_zeroed(cells, sizeof *world->food_places),

        .steps = alloc_zeroed((size_t)snake_capacity, sizeof(Step)),
    };
}

void world_add_land(World *world) {
    size_t cells = (size_t)map_cell_count(&world->space->map);
    size_t seats = (size_t)world->snake_capacity;
    world->land = alloc_zeroed(1, sizeof(Land));
    *world->land = (Land){.owners = alloc_zeroed(cells, sizeof(uint16_t)),
                          .holdings = alloc_zeroed(seats, sizeof(Holding)),
                          .captures = alloc_zeroed(2 * seats, sizeof(Capture)),
                          .marks = alloc_zeroed(cells, sizeof(uint16_t))};
}

static void free_land(World *world) {
    Land *land = world->land;
    if (!land) {
        return;
    }
    for (int seat = 0; seat < world->snake_capacity; seat++) {
        free(land->holdings[seat].cells.cells);
    }
    for (int side = 0; side < SIDE_COUNT; side++) {
        free(land->searches[side].cells.cells);
    }
    cell_set_free(&land->seen);
    free(land->owners);
    free(land->holdings);
    free(land->captures);
    free(land->claims.items);
    free(land->marks);
    free(land);
}

void world_free(World *world) {
    for (int id = 0; id < world->snake_capacity; id++) {
        free(world->snakes[id].ring);
    }
    free_land(world);
    free(world->teams);
    free(world->cuts);
    free(world->snakes);
    free(world->contents);
    free(world->food_places);

    free(world->food);
    free(world->steps);
    free(world->zone.stages);
    *world = (World){0};
}

static uint64_t food_hash(const World *world, Cell cell) {
    return mix64((uint64_t)cell | (uint64_t)world_item_kind(world, cell) << 20 | 1ULL << 63);
}

static uint64_t segment_hash(int id, int number, Segment segment) {
    return mix64((uint64_t)segment.cell | (uint64_t)segment.entered_by << 20 |
                 (uint64_t)segment.left_by << 22 | (uint64_t)segment.mirrored << 24 |
                 (uint64_t)id << 25 | ((uint64_t)number & 0xFFFFFF) << 37 | 1ULL << 62);
}

void world_serve_map_food(World *world) {
    const Map *map = &world->space->map;
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        if (map->tiles[cell] == TILE_FOOD) {
            world_add_food(world, cell);
        }
    }
}

void world_add_item(World *world, Cell cell, ItemKind kind) {
    if (world_has_food(world, cell)) {
        return;
    }
    world->food =
        alloc_reserve(world->food, &world->food_capacity, world->food_count + 1, sizeof(Cell));
    world->food[world->food_count++] = cell;
    world->food_places[cell] = world->food_count;
    world->contents[cell] |= (Contents)(CONTENTS_FOOD | kind << CONTENTS_KIND_SHIFT);
    world->item_counts[kind]++;
    world->board_hash += food_hash(world, cell);
}

void world_remove_food(World *world, Cell cell) {
    if (!world_has_food(world, cell)) {
        return;
    }

    int place = world->food_places[cell];
    Cell last = world->food[--world->food_count];
    world->food[place - 1] = last;
    world->food_places[last] = place;
    world->item_counts[world_item_kind(world, cell)]--;
    world->board_hash -= food_hash(world, cell);
    world->contents[cell] &= CONTENTS_OCCUPANT;
}

static void make_room_for_head(Snake *snake) {
    if (snake->cell_count + SNAKE_REMEMBERED_SEGMENTS < snake->ring_capacity) {
        return;
    }
    int capacity = max_int(16, snake->ring_capacity * 2);
    Segment *ring = alloc_zeroed((size_t)capacity, sizeof *ring);
    for (int number = snake_oldest_number(snake); number <= snake->head_number; number++) {
        ring[number & (capacity - 1)] = snake_segment(snake, number);
    }
    free(snake->ring);
    snake->ring = ring;
    snake->ring_capacity = capacity;
}

static void add_head(World *world, int id, Segment head) {
    Snake *snake = &world->snakes[id];
    make_room_for_head(snake);
    snake->head_number++;
    snake->cell_count++;
    snake->ring[snake->head_number & (snake->ring_capacity - 1)] = head;
    world_set_occupant(world, head.cell, id);
    world->board_hash += segment_hash(id, snake->head_number, head);
}

void world_place_snake(World *world, int id, Segment tail, int number, int doubled) {
    Snake *snake = &world->snakes[id];
    assert(!snake->alive && world_cell_is_free(world, tail.cell));
    *snake = (Snake){.alive = true,
                     .slide_side = TURN_LEFT,
                     .first_number = number,
                     .head_number = number - 1,
                     .doubled = doubled,
                     .ring = snake->ring,
                     .ring_capacity = snake->ring_capacity};
    add_head(world, id, tail);
}

void world_push_head(World *world, int id, Side left_by, Segment head) {
    Snake *snake = &world->snakes[id];
    Segment *neck = &snake->ring[snake->head_number & (snake->ring_capacity - 1)];
    if (neck->left_by != left_by) {
        world->board_hash -= segment_hash(id, snake->head_number, *neck);
        neck->left_by = (uint8_t)left_by;
        world->board_hash += segment_hash(id, snake->head_number, *neck);
    }
    add_head(world, id, head);
}

static void vacate(World *world, int id, int number) {
    Segment segment = snake_segment(&world->snakes[id], number);
    world_set_occupant(world, segment.cell, SNAKE_NONE);
    world->board_hash -= segment_hash(id, number, segment);
}

void world_drop_tail(World *world, int id) {
    Snake *snake = &world->snakes[id];
    if (snake->doubled > 0) {
        snake->doubled--;
        return;
    }
    assert(snake->cell_count > 1);
    vacate(world, id, snake_tail_number(snake));
    snake->cell_count--;
}

void world_cut_snake(World *world, int id, int cells_lost) {
    Snake *snake = &world->snakes[id];
    snake->doubled = 0;
    for (int i = 0; i < cells_lost; i++) {
        world_drop_tail(world, id);
    }
    if (snake->cell_count == 1) {
        snake->doubled = 1;
    }
}

void world_start_fold(World *world, Topology to, Tick tick, int maker) {
    world->fold = (Fold){.from = world->fold.to, .to = to, .started = tick};
    world->fold_maker = maker;
    for (int id = 0; id < world->snake_capacity; id++) {
        HeldFold *held = &world->snakes[id].held;
        if (held->to == to) {
            held->to = world->fold.from;
        }
    }
}

void world_crawl(World *world, int id, Side left_by, Segment head) {
    Snake *snake = &world->snakes[id];
    Segment *old = &snake->ring[snake->head_number & (snake->ring_capacity - 1)];
    // No piece of a snake goes out by the side that it came in by.
    if (old->entered_by == left_by) {
        world->board_hash -= segment_hash(id, snake->head_number, *old);
        old->entered_by = (uint8_t)side_opposite(left_by);
        world->board_hash += segment_hash(id, snake->head_number, *old);
    }
    world_push_head(world, id, left_by, head);
    world_drop_tail(world, id);
    world_set_occupant(world, head.cell, id);
}

void world_remove_snake(World *world, int id) {
    Snake *snake = &world->snakes[id];
    if (!snake->alive) {
        return;
    }
    for (int number = snake_tail_number(snake); number <= snake->head_number; number++) {
        vacate(world, id, number);
    }
    snake->alive = false;
}

uint64_t world_hash(const World *world) {
    uint64_t hash = mix64(world->board_hash ^ (uint64_t)world->tick);
    hash =
        mix64(hash ^ ((uint64_t)world->fold.started << 6 | world->fold.from << 3 | world->fold.to));
    if (world->zone.stages) {
        hash += mix64((uint64_t)world->zone.started << 20 | (uint64_t)world->zone.centre);
    }
    for (int id = 0; id < world->snake_capacity; id++) {
        const Snake *snake = &world->snakes[id];
        if (snake->alive) {
            hash += mix64(
                (uint64_t)id | (uint64_t)snake->boosting << 12 | (uint64_t)snake->slide_side << 13 |
                (uint64_t)snake->boost_steps << 15 | (uint64_t)snake->doubled << 17 |
                (uint64_t)(snake->held.present ? snake->held.to + 1 : 0) << 50 | 1ULL << 61);
        }
    }
    return hash;
}

void world_start_shrinking(World *world, ShrinkingZone zone) {
    const Space *space = world->space;
    size_t cells = (size_t)map_cell_count(&space->map);
    // Distances count from 1. What cannot be reached closes first.
    int *distances = alloc_zeroed(cells, sizeof *distances);
    Cell *queue = alloc_zeroed(cells, sizeof *queue);
    int count = 0;
    queue[count++] = zone.centre;
    distances[zone.centre] = 1;
    for (int next = 0; next < count; next++) {
        for (int side = 0; side < SIDE_COUNT; side++) {
            Link link = space_link(space, zone.topology, queue[next], side);
            if (!space_blocks(space, link) && !distances[link.cell]) {
                queue[count++] = link.cell;
                distances[link.cell] = distances[queue[next]] + 1;
            }
        }
    }
    int furthest = distances[queue[count - 1]];
    zone.stages = alloc_zeroed(cells, 1);
    for (size_t cell = 0; cell < cells; cell++) {
        int nearness = distances[cell] ? furthest + 1 - distances[cell] : 1;
        zone.stages[cell] = (uint8_t)(1 + nearness * (ZONE_STAGES - 1) / furthest);
    }
    free(distances);
    free(queue);
    world_stop_shrinking(world);
    world->zone = zone;
}

void world_stop_shrinking(World *world) {
    free(world->zone.stages);
    world->zone = (ShrinkingZone){0};
}
