// The `run` command plays scenarios. A scenario is a map, snakes and their moves, and goes through
// the rules with no mode.
#include "tool/commands.h"

#include "base/alloc.h"
#include "base/bytes.h"
#include "base/error.h"
#include "mapfile/map_text.h"
#include "rules/land.h"
#include "rules/match.h"
#include "rules/tick.h"
#include "rules/world.h"
#include "system/json_line.h"
#include "system/text.h"
#include "system/words.h"

#include <ctype.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SCENARIO_MOST_STEPS = 1000000, SCENARIO_MOST_SNAKE_STEPS = 100000000 };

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
    if (tile_is_solid(map->tiles[*cell])) {
        return FAIL(error, "the %s is on a %s at %lld,%lld", list,
                    map->tiles[*cell] == TILE_GAP ? "gap" : "wall", x, y);
    }
    return true;
}

// This returns how many sides of `from`, other than `except`, lead to `to`. `side` becomes one of
// them.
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
        if (ways != 1) {
            return FAIL(error, "the body does not show which way it faces; add \"facing\"");
        }
        return true;
    }
    const char *letter =
        json_string_length(facing) == 1
            ? strchr(SIDE_LETTERS, toupper((unsigned char)*json_string_value(facing)))
            : NULL;
    if (!letter) {
        return FAIL(error, "\"facing\" is \"N\", \"E\", \"S\" or \"W\"");
    }
    *heading = (Side)(letter - SIDE_LETTERS);
    if (count > 1 &&
        world_link_on(world, 0, body[0].cell, side_opposite(*heading)).cell != body[1].cell) {
        return FAIL(error, "\"facing\" must point away from the second cell");
    }
    return true;
}

// This works out the sides and mirror bits, from the head backwards.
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

// This reads `body`, `facing` and `length`.
static bool scenario_snake_place(World *world, int id, const json_t *snake, Error *error) {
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

// This gives each placed snake its "land", and then the cells of its body.
static bool scenario_snakes_take_land(World *world, const json_t *snakes, Error *error) {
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

// These are the letters that a snake has yet to play, and how it ended.
typedef struct {
    const char *moves;
    const char *boosts;
    int died;
    Death death;
} Script;

static bool read_letters(const json_t *snake, const char *key, const char *allowed,
                         const char **letters, Error *error) {
    const json_t *value = json_object_get(snake, key);
    *letters = value ? json_string_value(value) : "";
    if (!*letters) {
        return FAIL(error, "\"%s\" must be a string", key);
    }
    for (const char *letter = *letters; *letter; letter++) {
        if (!strchr(allowed, toupper((unsigned char)*letter))) {
            return FAIL(error, "letter %td of \"%s\" is not one of %s", letter - *letters + 1, key,
                        allowed);
        }
    }
    return true;
}

static bool set_up(World *world, const json_t *snakes, Script *scripts, Error *error) {
    for (int id = 0; id < world->snake_capacity; id++) {
        const json_t *snake = json_array_get(snakes, (size_t)id);
        if (!scenario_snake_place(world, id, snake, error) ||
            !read_letters(snake, "moves", "NESWLRF", &scripts[id].moves, error) ||
            !read_letters(snake, "boosts", "NESWLRF-", &scripts[id].boosts, error)) {
            return FAIL(error, "snake %d: %s", id + 1, error->text);
        }
    }
    world_serve_map_food(world);
    if (world->land) {
        return scenario_snakes_take_land(world, snakes, error);
    }
    return true;
}

// A compass move counts as the turn that it amounts to. Reversing amounts to none.
static Turn turn_for(Segment head, int letter) {
    if (letter == 'L' || letter == SIDE_LETTERS[turned_heading(head, TURN_LEFT)]) {
        return TURN_LEFT;
    }
    if (letter == 'R' || letter == SIDE_LETTERS[turned_heading(head, TURN_RIGHT)]) {
        return TURN_RIGHT;
    }
    return TURN_NONE;
}

static void play_tick(World *world, Script *scripts, int step) {
    bool ordinary = tick_is_ordinary_step(world->tick + 1);
    for (int id = 0; id < world->snake_capacity; id++) {
        Snake *snake = &world->snakes[id];
        const char **letters = ordinary ? &scripts[id].moves : &scripts[id].boosts;
        int letter = '-';
        if (**letters) {
            letter = toupper((unsigned char)**letters);
            ++*letters;
        }
        if (snake->alive) {
            snake->boosting = !ordinary && letter != '-';
            snake->turn = turn_for(snake_head(snake), letter);
        }
    }
    tick_play(world);
    for (const Step *taken = world->steps; taken < world->steps + world->step_count; taken++) {
        scripts[taken->snake].died = step;
        scripts[taken->snake].death = taken->death;
    }
}

static json_t *describe_cell(const Map *map, Cell cell) {
    return json_pack("[ii]", map_x(map, cell), map_y(map, cell));
}

static json_t *describe_snake(const Map *map, const Snake *snake, const Script *script) {
    static const char *const CAUSES[] = {
        [DEATH_WALL] = "wall", [DEATH_SELF] = "self", [DEATH_BODY] = "body", [DEATH_HEAD] = "head"};
    if (!snake->alive) {
        return json_pack("{sb si ss}", "alive", false, "died", script->died, "cause",
                         CAUSES[script->death]);
    }
    json_t *body = json_array();
    for (int number = snake->head_number; number >= snake_tail_number(snake); number--) {
        json_array_append_new(body, describe_cell(map, snake_segment(snake, number).cell));
    }
    return json_pack("{sb so si sb}", "alive", true, "body", body, "length", snake_length(snake),
                     "mirrored", snake_head(snake).mirrored);
}

static json_t *describe(const World *world, const Script *scripts) {
    const Map *map = &world->space->map;
    json_t *snakes = json_array();
    for (int id = 0; id < world->snake_capacity; id++) {
        json_array_append_new(snakes, describe_snake(map, &world->snakes[id], &scripts[id]));
        if (world->land && world->snakes[id].alive) {
            json_object_set_new(json_array_get(snakes, (size_t)id), "land", json_array());
        }
    }
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        if (world->land && land_owner(world, cell) != SNAKE_NONE) {
            json_array_append_new(
                json_object_get(json_array_get(snakes, (size_t)land_owner(world, cell)), "land"),
                describe_cell(map, cell));
        }
    }
    json_t *food = json_array();
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        if (world_has_food(world, cell)) {
            json_array_append_new(food, describe_cell(map, cell));
        }
    }
    return json_pack("{so so}", "snakes", snakes, "food", food);
}

static bool take_rules(World *world, const json_t *rules, Error *error) {
    if (rules && !json_is_array(rules)) {
        return FAIL(error, "\"rules\" must be a list");
    }
    for (size_t i = 0; i < json_array_size(rules); i++) {
        static const char *const NAMES[] = {"cutting", "territory", NULL};
        const char *name = json_string_value(json_array_get(rules, i));
        int rule = name ? words_find(NAMES, name) : -1;
        if (rule < 0) {
            return FAIL(error, "each of \"rules\" is \"territory\" or \"cutting\"");
        }
        if (rule == 0) {
            world->rules.cuts = true;
        } else if (!world->land) {
            world_add_land(world);
        }
    }
    if (world->land && world->snake_capacity > MOST_SEATS_WITH_LAND) {
        return FAIL(error, "territory has at most %d snakes", MOST_SEATS_WITH_LAND);
    }
    return true;
}

static json_t *play(Map *map, const json_t *snakes, const json_t *rules, int steps, Error *error) {
    Space *space = space_create(map);
    World world;
    world_init(&world, space, (int)json_array_size(snakes));
    Script *scripts = alloc_zeroed(json_array_size(snakes), sizeof *scripts);
    json_t *result = NULL;
    if (take_rules(&world, rules, error) && set_up(&world, snakes, scripts, error)) {
        for (int tick = 0; tick < steps * TICKS_PER_STEP; tick++) {
            play_tick(&world, scripts, tick / TICKS_PER_STEP + 1);
        }
        result = describe(&world, scripts);
    }
    free(scripts);
    world_free(&world);
    space_destroy(space);
    return result;
}

static json_t *describe_quest(const World *world, const Quest *quest) {
    const Map *map = &world->space->map;
    json_t *snakes = json_array();
    for (int id = 0; id < quest->board.snake_count; id++) {
        json_array_append_new(snakes, describe_snake(map, &world->snakes[id], &(Script){0}));
    }
    json_t *boxes = json_array();
    json_t *food = quest->board.first_food.count > 0 || map->cutting ? json_array() : NULL;
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        if (board_has_crate(&quest->board, cell)) {
            json_array_append_new(boxes, describe_cell(map, cell));
        }
        if (world_has_food(world, cell)) {
            json_array_append_new(food, describe_cell(map, cell));
        }
    }
    return json_pack("{so so so* ss si sb}", "snakes", snakes, "boxes", boxes, "food", food,
                     "topology", TOPOLOGY_NAMES[world->fold.to], "moves", quest->moves.count, "won",
                     quest->board.won);
}

static json_t *play_quest(Map *map, const json_t *text, Error *error) {
    Space *space = space_create(map);
    World world;
    Quest quest;
    world_init(&world, space, QUEST_MOST_SNAKES);
    quest_init(&quest, &world);
    MoveList moves = {0};
    json_t *result = NULL;
    if (!json_is_string(text)) {
        error_format(error, "the map is a quest, so \"moves\" must be a string");
    } else if (moves_parse(json_string_value(text), &moves, error)) {
        for (int i = 0; i < moves.count; i++) {
            quest_move(&quest, &world, moves.items[i]);
        }
        result = describe_quest(&world, &quest);
    }
    free(moves.items);
    quest_free(&quest);
    world_free(&world);
    space_destroy(space);
    return result;
}

static bool check_fields(const json_t *scenario, Error *error) {
    const json_t *steps = json_object_get(scenario, "steps");
    const json_t *snakes = json_object_get(scenario, "snakes");
    json_int_t step_count = json_is_integer(steps) ? json_integer_value(steps) : -1;
    if (step_count < 0 || step_count > SCENARIO_MOST_STEPS) {
        return FAIL(error, "\"steps\" must be a whole number from 0 to %d", SCENARIO_MOST_STEPS);
    }
    if (!json_is_array(snakes) || json_array_size(snakes) > WORLD_MOST_SNAKES) {
        return FAIL(error, "\"snakes\" must be a list of at most %d snakes", WORLD_MOST_SNAKES);
    }
    if (step_count * (json_int_t)json_array_size(snakes) > SCENARIO_MOST_SNAKE_STEPS) {
        return FAIL(error, "steps times snakes is over the limit of %d", SCENARIO_MOST_SNAKE_STEPS);
    }
    return true;
}

// This returns the result, which the caller releases, or NULL with the cause.
static json_t *scenario_play(const json_t *scenario, Error *error) {
    const json_t *text = json_object_get(scenario, "map");
    Map map;
    if (!json_is_string(text)) {
        error_format(error, json_is_object(scenario) ? "\"map\" must be the text of a map"
                                                     : "a scenario is a JSON object");
        return NULL;
    }
    if (!map_parse("map", json_string_value(text), json_string_length(text), &map, NULL, error)) {
        return NULL;
    }
    if (map.kind == MAP_QUEST) {
        return play_quest(&map, json_object_get(scenario, "moves"), error);
    }
    if (!check_fields(scenario, error)) {
        map_free(&map);
        return NULL;
    }
    return play(&map, json_object_get(scenario, "snakes"), json_object_get(scenario, "rules"),
                (int)json_integer_value(json_object_get(scenario, "steps")), error);
}

enum { MOST_LINE_BYTES = 16 << 20 };

// This keeps one byte more than the limit of a longer line, and skips the rest of it.
static bool read_line(Bytes *line) {
    line->size = 0;
    for (int byte = 0; (byte = getchar_unlocked()) != EOF;) {
        if (byte == '\n') {
            return true;
        }
        if (line->size <= MOST_LINE_BYTES) {
            bytes_put_fixed(line, (uint64_t)byte, 1);
        }
    }
    return line->size > 0;
}

static json_t *play_line(const char *text, size_t size, Error *error) {
    if (size > MOST_LINE_BYTES) {
        error_format(error, "the line is over the limit of %d bytes", MOST_LINE_BYTES);
        return NULL;
    }
    json_error_t fault;
    json_t *scenario = json_loadb(text, size, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &fault);
    if (!scenario) {
        error_format(error, "not JSON at column %d: %s", fault.column, fault.text);
        return NULL;
    }
    json_t *result = scenario_play(scenario, error);
    json_decref(scenario);
    return result;
}

int command_run(void) {
    int status = EXIT_SUCCESS;
    Bytes line = {0};
    while (read_line(&line)) {
        if (line.size >= 3 && memcmp(line.data, "\xEF\xBB\xBF", 3) == 0) {
            bytes_drop_front(&line, 3);
        }
        size_t size = line.size;
        bytes_put_fixed(&line, 0, 1);
        const char *text = (const char *)line.data;
        if (size <= MOST_LINE_BYTES && strspn(text, " \t\r") == size) {
            continue;
        }
        Error error;
        json_t *result = play_line(text, size, &error);
        if (!result) {
            char cause[sizeof error.text];
            text_copy_printable(cause, sizeof cause, error.text);
            result = json_pack("{ss}", "error", cause);
            status = EXIT_FAILURE;
        }
        json_line_print(result);
    }
    bytes_free(&line);
    return ferror(stdin) || ferror(stdout) ? EXIT_FAILURE : status;
}
