#include "battlesnake/adapter.h"

#include "base/numbers.h"
#include "battlesnake/true_board.h"
#include "space/map.h"
#include "system/clock.h"
#include "system/files.h"
#include "system/json_line.h"
#include "system/text.h"
#include "system/words.h"

#include <curl/curl.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

// The state borrows the latest `map`, `links` and `step` messages.
typedef struct {
    const json_t *map;
    const json_t *links;
    const json_t *step;
    const char *game_id;
    int turn;
    int latency_ms;
} GameState;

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
    bool is_own = snake == json_object_get(state->step, "you");
    // A new snake has one cell, but a heading too. Without a neck, it would seem free to reverse.
    if (is_own && json_array_size(body) == 1) {
        int head = (int)json_integer_value(json_array_get(json_object_get(snake, "body"), 0));
        int neck = true_board_neighbour(state->map, state->links, head,
                                        side_opposite(json_field_int(snake, "heading")));
        if (neck >= 0) {
            json_array_append_new(body, point_of(state, neck));
        }
    }
    // What it has yet to grow lies on its tail.
    for (int i = (int)json_array_size(body); i < json_field_int(snake, "length"); i++) {
        json_array_append(body, json_array_get(body, (size_t)i - 1));
    }
    int team = json_field_int(snake, "team");
    return json_pack("{so ss si so ss sO si ss so s{ss ss ss}}", "id",
                     json_sprintf("snake-%d", json_field_int(snake, "id")), "name",
                     json_field_text(snake, "name"), "health", FULL_HEALTH, "body", body, "latency",
                     text_of("%d", is_own ? state->latency_ms : 0).text, "head",
                     json_array_get(body, 0), "length", json_field_int(snake, "length"), "shout",
                     "", "squad", json_sprintf("%.0d", team), "customizations", "color", "#888888",
                     "head", "default", "tail", "default");
}

static json_t *list_hazards(const GameState *state) {
    json_t *hazards = add_points(state, json_array(), json_object_get(state->step, "closed"));
    for (int cell = 0; cell < (int)json_array_size(json_object_get(state->links, "links"));
         cell++) {
        if (true_board_is_wall(state->links, cell)) {
            json_array_append_new(hazards, point_of(state, cell));
        }
    }
    return hazards;
}

static json_t *describe_game(const GameState *state) {
    bool wraps = true_board_wraps(state->step);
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

static json_t *game_state_describe(const GameState *state) {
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

// This returns NULL unless the direction is one of the four. A move backwards becomes forward.
static const char *game_state_move(const GameState *state, const char *direction) {
    static const char *const DIRECTIONS[] = {"up", "right", "down", "left", NULL};
    static const char *const MOVES[] = {"forward", "right", "forward", "left"};
    const json_t *you = json_object_get(state->step, "you");
    int side = words_find(DIRECTIONS, direction);
    if (side < 0) {
        return NULL;
    }
    int quarters = side - json_field_int(you, "heading");
    if (json_field_is_true(you, "mirrored")) {
        quarters = -quarters;
    }
    return MOVES[quarters & 3];
}

enum { MOST_ANSWER_BYTES = 64 << 10, GREETING_MS = 5000, NOTICE_MS = 500, HTTP_OK = 200 };

typedef struct {
    CURL *http;
    const char *url;
    json_t *map;
    // This holds the `links` message of each topology.
    json_t *links;
    json_t *step;
    // Each life is a game of its own. The id is empty between them.
    Text game_id;
    int turn;
    // This is how long the last move of this game took.
    int latency_ms;
} Adapter;

static size_t take_answer(char *data, size_t size, size_t count, void *answer) {
    bytes_append(answer, data, size * count);
    return ((Bytes *)answer)->size > MOST_ANSWER_BYTES ? 0 : size * count;
}

// This takes over `body`, without which the request is a GET. It returns NULL on failure, and
// leaves the error empty if the time ran out.
static json_t *ask(const Adapter *adapter, const char *path, json_t *body, int time_ms,
                   Error *error) {
    CURL *http = adapter->http;
    Bytes answer = {0};
    char *text = json_dumps(body, JSON_COMPACT);
    struct curl_slist *headers =
        curl_slist_append(curl_slist_append(NULL, "Content-Type: application/json"), "Expect:");
    // The path goes before any query.
    int base = (int)strcspn(adapter->url, "?#");
    bool ends_in_slash = adapter->url[base - 1] == '/';
    Bytes url = {0};
    bytes_print(&url, "%.*s%s%s%s", base, adapter->url, ends_in_slash ? "" : "/", path,
                adapter->url + base);
    bytes_put_fixed(&url, 0, 1);
    curl_easy_setopt(http, CURLOPT_URL, (const char *)url.data);
    bytes_free(&url);
    curl_easy_setopt(http, CURLOPT_PROXY, "");
    curl_easy_setopt(http, CURLOPT_TIMEOUT_MS, (long)(time_ms > 0 ? time_ms : 1));
    curl_easy_setopt(http, CURLOPT_WRITEFUNCTION, take_answer);
    curl_easy_setopt(http, CURLOPT_WRITEDATA, &answer);
    if (text) {
        curl_easy_setopt(http, CURLOPT_HTTPHEADER, headers);
        curl_easy_setopt(http, CURLOPT_POSTFIELDS, text);
    }
    CURLcode result = curl_easy_perform(http);
    long status = 0;
    curl_easy_getinfo(http, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_reset(http);
    json_t *read = result == CURLE_OK && status == HTTP_OK
                       ? json_loadb((const char *)answer.data, answer.size, 0, NULL)
                       : NULL;
    if (result == CURLE_OK) {
        error_format(error, "status %ld and '%.*s'", status,
                     (int)(answer.size < 80 ? answer.size : 80),
                     answer.size ? (const char *)answer.data : "");
    } else {
        error_format(error, "%s",
                     result == CURLE_OPERATION_TIMEDOUT ? "" : curl_easy_strerror(result));
    }
    curl_slist_free_all(headers);
    free(text);
    json_decref(body);
    bytes_free(&answer);
    return read;
}

bool adapter_check(const char *url, Error *error) {
    Adapter adapter = {.http = curl_easy_init(), .url = url};
    json_t *details = ask(&adapter, "", NULL, GREETING_MS, error);
    bool good = strcmp(json_field_text(details, "apiversion"), "1") == 0;
    if (!good) {
        error_format(error, "%s is not a Battlesnake server with \"apiversion\": \"1\" (%s)", url,
                     error->text[0] ? error->text : "it did not answer");
    }
    json_decref(details);
    curl_easy_cleanup(adapter.http);
    return good;
}

static GameState state_of(const Adapter *adapter) {
    const char *topology = json_field_text(adapter->step, "topology");
    return (GameState){.map = adapter->map,
                       .links = json_object_get(adapter->links, topology),
                       .step = adapter->step,
                       .game_id = adapter->game_id.text,
                       .turn = adapter->turn,
                       .latency_ms = adapter->latency_ms};
}

// The board has those who are left: a bot tells from that whether it won.
static void end_game(Adapter *adapter, bool has_lost) {
    if (adapter->game_id.text[0]) {
        GameState state = state_of(adapter);
        json_t *body = game_state_describe(&state);
        json_t *snakes = json_object_get(json_object_get(body, "board"), "snakes");
        // Its own snake is the first.
        if (has_lost) {
            json_array_remove(snakes, 0);
        } else {
            while (json_array_size(snakes) > 1) {
                json_array_remove(snakes, 1);
            }
        }
        json_decref(ask(adapter, "end", body, NOTICE_MS, &(Error){0}));
    }
    adapter->game_id = (Text){0};
}

static void take_step(Adapter *adapter) {
    bool starts = !adapter->game_id.text[0];
    if (starts) {
        unsigned long long id = 0;
        if (getrandom(&id, sizeof id, 0) <= 0) {
            id = 0;
        }
        adapter->game_id = text_of("snakefold-%016llx", id);
        adapter->turn = 0;
        adapter->latency_ms = 0;
    }
    GameState state = state_of(adapter);
    adapter->turn++;
    Error error;
    if (starts) {
        json_decref(ask(adapter, "start", game_state_describe(&state), NOTICE_MS, &error));
    }
    json_t *request = game_state_describe(&state);
    Nanos asked = clock_now();
    json_t *answer = ask(adapter, "move", request, json_field_int(state.step, "time_ms"), &error);
    adapter->latency_ms = (int)((clock_now() - asked + MILLISECOND - 1) / MILLISECOND);
    const char *move = game_state_move(&state, json_field_text(answer, "move"));
    Text fault;
    text_copy_printable(fault.text, sizeof fault.text, error.text);
    // Silence is what counts as late.
    if (move || error.text[0]) {
        json_line_print(json_pack("{sO ss ss*}", "tick", json_object_get(state.step, "tick"),
                                  "move", move ? move : "forward", "battlesnake_fault",
                                  move ? NULL : fault.text));
        fflush(stdout);
    }
    json_decref(answer);
}

static void keep(json_t **place, json_t *message) {
    json_decref(*place);
    *place = json_incref(message);
}

// This fails if the game has become one that a Battlesnake board cannot show.
static bool take_message(Adapter *adapter, json_t *message, Error *error) {
    const char *type = json_field_text(message, "type");
    if (strcmp(type, "step") == 0) {
        keep(&adapter->step, message);
        take_step(adapter);
        return true;
    }
    if (strcmp(type, "links") == 0) {
        json_object_set(adapter->links, json_field_text(message, "topology"), message);
        return true_board_check_links(adapter->map, message, error);
    }
    end_game(adapter, !json_field_is_true(message, "won"));
    if (strcmp(type, "map") == 0) {
        keep(&adapter->map, message);
        return true_board_check_map(message, error);
    }
    return true;
}

int adapter_run(const char *url) {
    Adapter adapter = {.http = curl_easy_init(), .url = url, .links = json_object()};
    json_t *message = NULL;
    bool can_play = true;
    Error error;
    while (can_play && (message = json_loadf(stdin, JSON_DISABLE_EOF_CHECK, NULL))) {
        can_play = take_message(&adapter, message, &error);
        json_decref(message);
    }
    if (!can_play) {
        json_line_print(json_pack("{ss}", "refuse", error.text));
        fflush(stdout);
    }
    end_game(&adapter, true);
    json_decref(adapter.map);
    json_decref(adapter.links);
    json_decref(adapter.step);
    curl_easy_cleanup(adapter.http);
    return can_play ? EXIT_SUCCESS : EXIT_FAILURE;
}

bool adapter_takes(const char *mind) {
    return strncmp(mind, "http://", 7) == 0 || strncmp(mind, "https://", 8) == 0;
}

static void append_quoted(Bytes *command, const char *word) {
    bytes_print(command, "'");
    for (; *word; word++) {
        if (*word == '\'') {
            bytes_print(command, "'\\''");
        } else {
            bytes_append(command, word, 1);
        }
    }
    bytes_print(command, "'");
}

char *adapter_command(const char *url) {
    Bytes command = {0};
    bytes_print(&command, "exec ");
    append_quoted(&command, path_beside_program("snakefold-bot").text);
    bytes_print(&command, " battlesnake ");
    append_quoted(&command, url);
    bytes_put_fixed(&command, 0, 1);
    return (char *)command.data;
}
