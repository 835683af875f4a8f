#include "battlesnake/game_state.h"

#include "base/numbers.h"
#include "space/map.h"
#include "system/json_line.h"
#include "system/words.h"

#include <string.h>

enum { FULL_HEALTH = 100, USUAL_TIMEOUT_MS = 500 };

static json_t *point_of(const GameState *state, json_int_t cell) {
    int width = max_int(json_field_int(state->map, "width"), 1);
    return json_pack("{sI sI}", "x", cell % width, "y",
                     json_field_int(state->map, "height") - 1 - cell / width);
}

static json_t *add_points(const GameState *state, json_t *points, const json_t *cells) {
    for (size_t i = 0; i < json_array_size(cells); i++) {
        json_array_append_new(points,
                              point_of(state, json_integer_value(json_array_get(cells, i))));
    }
    return points;
}

static json_t *describe_snake(const GameState *state, const json_t *snake) {
    json_t *body = add_points(state, json_array(), json_object_get(snake, "body"));
    // What it has yet to grow lies on its tail.
    for (int i = (int)json_array_size(body); i < json_field_int(snake, "length"); i++) {
        json_array_append(body, json_array_get(body, (size_t)i - 1));
    }
    int team = json_field_int(snake, "team");
    return json_pack("{so ss si so ss sO si ss so s{ss ss ss}}", "id",
                     json_sprintf("snake-%d", json_field_int(snake, "id")), "name",
                     json_field_text(snake, "name"), "health", FULL_HEALTH, "body", body, "latency",
                     "0", "head", json_array_get(body, 0), "length",
                     json_field_int(snake, "length"), "shout", "", "squad",
                     json_sprintf("%.0d", team), "customizations", "color", "#888888", "head",
                     "default", "tail", "default");
}

// A wall is a cell from which nothing leads anywhere.
static json_t *list_hazards(const GameState *state) {
    json_t *hazards = add_points(state, json_array(), json_object_get(state->step, "closed"));
    const json_t *links = json_object_get(state->links, "links");
    for (size_t cell = 0; cell < json_array_size(links); cell++) {
        bool is_wall = true;
        for (size_t side = 0; side < SIDE_COUNT; side++) {
            is_wall &= json_is_null(json_array_get(json_array_get(links, cell), side));
        }
        if (is_wall) {
            json_array_append_new(hazards, point_of(state, (json_int_t)cell));
        }
    }
    return hazards;
}

static json_t *describe_game(const GameState *state) {
    bool wraps =
        strcmp(json_field_text(state->step, "topology"), TOPOLOGY_NAMES[TOPOLOGY_TORUS]) == 0;
    json_t *settings =
        json_pack("{si si si s{si} s{sb sb sb sb}}", "foodSpawnChance", 15, "minimumFood", 1,
                  "hazardDamagePerTurn", FULL_HEALTH, "royale", "shrinkEveryNTurns", 0, "squad",
                  "allowBodyCollisions", false, "sharedElimination", false, "sharedHealth", false,
                  "sharedLength", false);
    return json_pack("{ss s{ss ss so} ss ss si}", "id", state->game_id, "ruleset", "name",
                     wraps ? "wrapped" : "standard", "version", "snakefold", "settings", settings,
                     "map", "standard", "source", "custom", "timeout",
                     min_int(json_field_int(state->step, "time_ms"), USUAL_TIMEOUT_MS));
}

json_t *game_state_describe(const GameState *state) {
    const json_t *others = json_object_get(state->step, "others");
    json_t *you = describe_snake(state, json_object_get(state->step, "you"));
    json_t *snakes = json_pack("[O]", you);
    for (size_t i = 0; i < json_array_size(others); i++) {
        json_array_append_new(snakes, describe_snake(state, json_array_get(others, i)));
    }
    return json_pack("{so si s{si si so so so} so}", "game", describe_game(state), "turn",
                     state->turn, "board", "height", json_field_int(state->map, "height"), "width",
                     json_field_int(state->map, "width"), "food",
                     add_points(state, json_array(), json_object_get(state->step, "food")),
                     "hazards", list_hazards(state), "snakes", snakes, "you", you);
}

const char *game_state_move(const GameState *state, const char *direction) {
    static const char *const DIRECTIONS[] = {"up", "right", "down", "left", NULL};
    static const char *const MOVES[] = {"forward", "right", "forward", "left"};
    const json_t *you = json_object_get(state->step, "you");
    int side = words_find(DIRECTIONS, direction);
    int quarters = side - json_field_int(you, "heading");
    return side < 0 ? NULL
                    : MOVES[(json_field_is_true(you, "mirrored") ? -quarters : quarters) & 3];
}
