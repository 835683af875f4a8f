#include "tool/scenario.h"

#include "base/alloc.h"
#include "mapfile/map_text.h"
#include "rules/match.h"
#include "rules/tick.h"
#include "system/words.h"
#include "tool/scenario_snake.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// The letters that a snake has yet to play, and how it ended.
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
    return !world->land || scenario_snakes_take_land(world, snakes, error);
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
        int letter = **letters ? toupper((unsigned char)*(*letters)++) : '-';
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
    for (Cell cell = 0; world->land && cell < map_cell_count(map); cell++) {
        if (land_owner(world, cell) != SNAKE_NONE) {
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
        world->rules.cuts |= rule == 0;
        if (rule == 1 && !world->land) {
            land_create(world);
        }
    }
    return !world->land || world->snake_capacity <= MOST_SEATS_WITH_LAND ||
           FAIL(error, "territory has at most %d snakes", MOST_SEATS_WITH_LAND);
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
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        if (board_has_crate(&quest->board, cell)) {
            json_array_append_new(boxes, describe_cell(map, cell));
        }
    }
    return json_pack("{so so ss si sb}", "snakes", snakes, "boxes", boxes, "topology",
                     TOPOLOGY_NAMES[world->fold.to], "moves", quest->moves.count, "won",
                     quest->board.won);
}

static json_t *play_quest(Map *map, const json_t *text, Error *error) {
    Space *space = space_create(map);
    World world;
    Quest quest;
    world_init(&world, space, QUEST_MOST_SNAKES);
    quest_init(&quest, &world);
    MoveList moves = {0};
    bool good = (json_is_string(text) ||
                 FAIL(error, "the map is a quest, so \"moves\" must be a string")) &&
                moves_parse(json_string_value(text), &moves, error);
    for (int i = 0; good && i < moves.count; i++) {
        quest_move(&quest, &world, moves.items[i]);
    }
    json_t *result = good ? describe_quest(&world, &quest) : NULL;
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
    return step_count * (json_int_t)json_array_size(snakes) <= SCENARIO_MOST_SNAKE_STEPS ||
           FAIL(error, "steps times snakes is over the limit of %d", SCENARIO_MOST_SNAKE_STEPS);
}

json_t *scenario_play(const json_t *scenario, Error *error) {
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
