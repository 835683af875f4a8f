#include "tool/scenario_snake.h"

#include "base/alloc.h"
#include "rules/land.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LENGTH = MAP_LARGEST_SIDE * MAP_LARGEST_SIDE };

static bool read_cell(const Map *map, const char *list, const json_t *pair, Cell *cell,
                      Error *error) {
    const json_t *x_value = json_array_get(pair, 0);
    const json_t *y_value = json_array_get(pair, 1);
    if (json_array_size(pair) != 2 || !json_is_integer(x_value) || !json_is_integer(y_value)) {
        return FAIL(error, "each cell of \"%s\" is [x, y], in whole numbers", list);
    }
    json_int_t x = json_integer_value(x_value);
    json_int_t y = json_integer_value(y_value);
    if (x < 0 || y < 0 || x >= map->width || y >= map->height) {
        return FAIL(error, "%lld,%lld is outside the %dx%d map", x, y, map->width, map->height);
    }
    *cell = map_cell(map, (int)x, (int)y);
    return !tile_is_solid(map->tiles[*cell]) ||
           FAIL(error, "the %s is on a %s at %lld,%lld", list,
                map->tiles[*cell] == TILE_GAP ? "gap" : "wall", x, y);
}

// How many sides of `from`, other than `except`, lead to `to`. `side` becomes one of them.
static int sides_between(const World *world, Cell from, Cell to, int except, Side *side) {
    int count = 0;
    for (int candidate = 0; candidate < SIDE_COUNT; candidate++) {
        if (candidate != except && world_link_on(world, 0, from, candidate).cell == to) {
            *side = (Side)candidate;
            count++;
        }
    }
    return count;
}

static bool refuse_unlinked(const Map *map, Cell from, Cell to, Error *error) {
    return FAIL(error, "%d,%d is not linked to %d,%d", map_x(map, from), map_y(map, from),
                map_x(map, to), map_y(map, to));
}

static bool find_heading(const World *world, const json_t *facing, const Segment *body, int count,
                         Side *heading, Error *error) {
    Side back = SIDE_NORTH;
    int ways = count > 1 ? sides_between(world, body[0].cell, body[1].cell, -1, &back) : SIDE_COUNT;
    if (ways == 0) {
        return refuse_unlinked(&world->space->map, body[0].cell, body[1].cell, error);
    }
    if (!facing) {
        *heading = side_opposite(back);
        return ways == 1 ||
               FAIL(error, "the body does not show which way it faces; add \"facing\"");
    }
    const char *letter =
        json_string_length(facing) == 1
            ? strchr(SIDE_LETTERS, toupper((unsigned char)*json_string_value(facing)))
            : NULL;
    if (!letter) {
        return FAIL(error, "\"facing\" is \"N\", \"E\", \"S\" or \"W\"");
    }
    *heading = (Side)(letter - SIDE_LETTERS);
    return count == 1 ||
           world_link_on(world, 0, body[0].cell, side_opposite(*heading)).cell == body[1].cell ||
           FAIL(error, "\"facing\" must point away from the second cell");
}

// Works out the sides and mirror bits, from the head backwards.
static bool trace_body(const World *world, Segment *body, int count, Side heading, Error *error) {
    body[0].left_by = (uint8_t)heading;
    for (int i = 0; i < count; i++) {
        Side back = side_opposite(body[i].left_by);
        if (i > 0 && i + 1 < count &&
            sides_between(world, body[i].cell, body[i + 1].cell, body[i].left_by, &back) == 0) {
            return refuse_unlinked(&world->space->map, body[i].cell, body[i + 1].cell, error);
        }
        body[i].entered_by = (uint8_t)back;
        if (i + 1 < count) {
            Link link = world_link_on(world, 0, body[i].cell, back);
            body[i + 1].left_by = link.entry;
            body[i + 1].mirrored = body[i].mirrored != link.mirrored;
        }
    }
    return true;
}

static bool lay_body(World *world, int id, const Segment *body, int count, int doubled,
                     Error *error) {
    const Map *map = &world->space->map;
    for (int i = count - 1; i >= 0; i--) {
        int occupant = world_occupant(world, body[i].cell);
        if (occupant != SNAKE_NONE) {
            return FAIL(error, "the body is on %s at %d,%d",
                        occupant == id ? "itself" : "another body", map_x(map, body[i].cell),
                        map_y(map, body[i].cell));
        }
        if (i == count - 1) {
            world_place_snake(world, id, body[i], 0, doubled);
        } else {
            world_push_head(world, id, body[i + 1].left_by, body[i]);
        }
    }
    return true;
}

bool scenario_snake_place(World *world, int id, const json_t *snake, Error *error) {
    const json_t *cells = json_object_get(snake, "body");
    const json_t *length_value = json_object_get(snake, "length");
    int count = (int)json_array_size(cells);
    if (count == 0) {
        return FAIL(error, "\"body\" must be a list of cells, head first");
    }
    json_int_t length = length_value ? json_integer_value(length_value) : count;
    if (length < 2 || length < count || length > MOST_LENGTH) {
        return FAIL(error, "a snake's length is from 2 to %d, and no less than its cells",
                    MOST_LENGTH);
    }
    Segment *body = alloc_zeroed((size_t)count, sizeof *body);
    bool good = true;
    for (int i = 0; good && i < count; i++) {
        good = read_cell(&world->space->map, "body", json_array_get(cells, (size_t)i),
                         &body[i].cell, error);
    }
    Side heading = SIDE_NORTH;
    good = good &&
           find_heading(world, json_object_get(snake, "facing"), body, count, &heading, error) &&
           trace_body(world, body, count, heading, error) &&
           lay_body(world, id, body, count, (int)length - count, error);
    free(body);
    return good;
}

static bool take_land(World *world, int id, const json_t *cells, Error *error) {
    const Map *map = &world->space->map;
    if (cells && !json_is_array(cells)) {
        return FAIL(error, "\"land\" must be a list of cells");
    }
    for (size_t i = 0; i < json_array_size(cells); i++) {
        Cell cell = CELL_NONE;
        if (!read_cell(map, "land", json_array_get(cells, i), &cell, error)) {
            return false;
        }
        int owner = land_owner(world, cell);
        if (owner != SNAKE_NONE && owner != id) {
            return FAIL(error, "%d,%d is snake %d's already", map_x(map, cell), map_y(map, cell),
                        owner + 1);
        }
        land_give(world, cell, id);
    }
    return true;
}

bool scenario_snakes_take_land(World *world, const json_t *snakes, Error *error) {
    for (int id = 0; id < world->snake_capacity; id++) {
        if (!take_land(world, id, json_object_get(json_array_get(snakes, (size_t)id), "land"),
                       error)) {
            return FAIL(error, "snake %d: %s", id + 1, error->text);
        }
    }
    for (int id = 0; id < world->snake_capacity; id++) {
        const Snake *snake = &world->snakes[id];
        for (int number = snake_tail_number(snake); number <= snake->head_number; number++) {
            land_give(world, snake_segment(snake, number).cell, id);
        }
    }
    return true;
}
