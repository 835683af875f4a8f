#include "bot_io/bot_messages.h"

#include "ai/local_view.h"
#include "rules/cutting.h"
#include "rules/land.h"
#include "system/json_line.h"

const char *const MOVE_NAMES[] = {
    [TURN_NONE] = "forward", [TURN_LEFT] = "left", [TURN_RIGHT] = "right"};

enum { BOT_MESSAGES_VERSION = 1 };

void bot_messages_add_line(Bytes *out, json_t *line) {
    json_append(out, line);
    bytes_print(out, "\n");
    json_decref(line);
}

void bot_messages_add_map(Bytes *out, const Match *match, uint32_t seed) {
    const Map *map = &match->world.space->map;
    json_t *triggers = json_array();
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        if (tile_is_trigger(map->tiles[cell])) {
            json_array_append_new(triggers,
                                  json_pack("{si ss}", "cell", cell, "topology",
                                            TOPOLOGY_NAMES[trigger_topology(map->tiles[cell])]));
        }
    }
    bot_messages_add_line(
        out,
        json_pack("{ss si ss ss si si sb so sI si sb sb si}", "type", "map", "version",
                  BOT_MESSAGES_VERSION, "name", map->name, "mode", MODE_NAMES[match->mode], "width",
                  map->width, "height", map->height, "slides", map->edges == EDGES_SLIDE,
                  "triggers", triggers, "seed", (json_int_t)seed, "ticks_per_second",
                  match_ticks_per_second(match), "cutting", match->options.cutting, "handed_fruit",
                  match->options.handed_fruit, "teams", match->options.teams));
}

// The links are printed directly, since the largest map has four million.
void bot_messages_add_links(Bytes *out, const Space *space, Topology topology) {
    const Map *map = &space->map;
    json_t *twists = json_array();
    bytes_print(out, "{\"type\":\"links\",\"topology\":\"%s\",\"links\":[",
                TOPOLOGY_NAMES[topology]);
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        const char *row_start = cell ? "],[" : "[";
        for (int side = 0; side < SIDE_COUNT; side++) {
            Link link = space_link(space, topology, cell, side);
            const char *before = side ? "," : row_start;
            if (space_blocks(space, link) || tile_is_solid(map->tiles[cell])) {
                bytes_print(out, "%snull", before);
                continue;
            }
            bytes_print(out, "%s%d", before, link.cell);
            if (link.mirrored || link.entry != side_opposite(side)) {
                json_array_append_new(twists, json_pack("{si si si sb}", "cell", cell, "side", side,
                                                        "heading", side_opposite(link.entry),
                                                        "mirrors", link.mirrored));
            }
        }
    }
    bytes_print(out, "]],\"twists\":");
    json_append(out, twists);
    bytes_print(out, "}\n");
    json_decref(twists);
}

// This adds only what the match's rules have, so that a plain match's lines stay short.
static json_t *add_snake_extras(json_t *snake, const World *world, int id, HeldFold held) {
    if (world_has_held_folds(world)) {
        json_object_set_new(snake, "holds",
                            held.present ? json_string(TOPOLOGY_NAMES[held.to]) : json_null());
    }
    if (world->teams[id]) {
        json_object_set_new(snake, "team", json_integer(world->teams[id]));
    }
    if (world->land) {
        json_t *land = json_array();
        for (Cell cell = 0; (int)json_array_size(land) < world->land->holdings[id].count; cell++) {
            if (land_owner(world, cell) == id) {
                json_array_append_new(land, json_integer(cell));
            }
        }
        json_object_set_new(snake, "land", land);
    }
    return snake;
}

static json_t *describe_snake(const Match *match, int id, const Forecast *forecast) {
    const Snake *snake = &match->world.snakes[id];
    bool own = id == forecast->snake;
    int length = own ? forecast->length : snake_length(snake);
    json_t *body = json_array();
    for (int step = own ? forecast->steps : 0; step > 0 && (int)json_array_size(body) < length;
         step--) {
        json_array_append_new(body, json_integer(forecast->path[step].cell));
    }
    for (int number = snake->head_number;
         number >= snake_tail_number(snake) && (int)json_array_size(body) < length; number--) {
        json_array_append_new(body, json_integer(snake_segment(snake, number).cell));
    }
    Segment head = own ? forecast->path[forecast->steps] : snake_head(snake);
    const Player *player = &match->players[id];
    json_t *described =
        json_pack("{si ss so si si sb sb si}", "id", id, "name", player->profile.name, "body", body,
                  "length", length, "heading", head.left_by, "mirrored", head.mirrored, "boosting",
                  own ? forecast->boosting : snake->boosting, "score", player->tally.score);
    return add_snake_extras(described, &match->world, id, own ? forecast->held : snake->held);
}

static json_t *describe_moves(const Forecast *forecast, Topology topology) {
    const Space *space = forecast->world->space;
    Segment head = forecast->path[forecast->steps];
    json_t *moves = json_object();
    for (Turn turn = TURN_NONE; turn <= TURN_RIGHT; turn++) {
        Link link = space_link(space, topology, head.cell, turned_heading(head, turn));
        // Two cells can share two sides, and the rules ignore a turn into the neck.
        bool closed = space_blocks(space, link) || link.cell == forecast_head(forecast).neck;
        json_object_set_new(moves, MOVE_NAMES[turn],
                            closed ? json_null() : json_integer(link.cell));
    }
    return moves;
}

static void add_step_extras(json_t *step, const Match *match, const Forecast *forecast) {
    const World *world = &match->world;
    if (world_has_held_folds(world)) {
        json_t *offered = json_array();
        for (int topology = 0; topology < TOPOLOGY_COUNT; topology++) {
            if (world->rules.carries_folds && topology != (int)forecast->fold.to &&
                forecast_next_step(forecast) >= world->triggers_ready[topology]) {
                json_array_append_new(offered, json_string(TOPOLOGY_NAMES[topology]));
            }
        }
        json_object_update_new(step, json_pack("{sb so}", "can_fire", forecast_can_fire(forecast),
                                               "folds_offered", offered));
    }
    if (match->options.handed_fruit) {
        json_t *fruit = json_pack("{s[] s[]}", "left", "right");
        for (int i = 0; i < world->food_count; i++) {
            ItemKind kind = world_item_kind(world, world->food[i]);
            if (kind != ITEM_FOOD) {
                json_array_append_new(
                    json_object_get(fruit, kind == ITEM_LEFT_FRUIT ? "left" : "right"),
                    json_integer(world->food[i]));
            }
        }
        json_object_set_new(step, "fruit", fruit);
    }
}

void bot_messages_add_step(Bytes *out, const Match *match, const Forecast *forecast, int time_ms,
                           int view_size) {
    const World *world = &match->world;
    Tick tick = forecast_next_step(forecast);
    Topology topology = fold_topology_on(forecast->fold, tick);
    json_t *snakes = json_array();
    json_t *food = json_array();
    json_t *closed = json_array();
    for (int id = 0; id < world->snake_capacity; id++) {
        if (world->snakes[id].alive && id != forecast->snake) {
            json_array_append_new(snakes, describe_snake(match, id, forecast));
        }
    }
    for (int i = 0; i < world->food_count; i++) {
        // A bot that knows nothing of fruit is told only of what it can eat.
        if (world_feeds(world, world->food[i], forecast->path[forecast->steps].mirrored) &&
            !forecast_visits(forecast, world->food[i])) {
            json_array_append_new(food, json_integer(world->food[i]));
        }
    }
    if (world->zone.stages) {
        for (Cell cell = 0; cell < map_cell_count(&world->space->map); cell++) {
            if (world_is_closed_on(world, tick + TICKS_PER_SECOND, cell)) {
                json_array_append_new(closed, json_integer(cell));
            }
        }
    }
    json_t *fold = topology == forecast->fold.to
                       ? json_null()
                       : json_pack("{ss sI}", "topology", TOPOLOGY_NAMES[forecast->fold.to], "tick",
                                   (json_int_t)forecast->fold.started + FOLD_TICKS + 1);
    json_t *step = json_pack(
        "{ss sI si ss so so so so so so}", "type", "step", "tick", (json_int_t)tick, "time_ms",
        time_ms, "topology", TOPOLOGY_NAMES[topology], "fold", fold, "moves",
        describe_moves(forecast, topology), "you", describe_snake(match, forecast->snake, forecast),
        "others", snakes, "food", food, "closed", closed);
    add_step_extras(step, match, forecast);
    if (view_size) {
        uint8_t view[LOCAL_VIEW_MOST_SIZE * LOCAL_VIEW_MOST_SIZE];
        SightLines lines = sight_lines_create(world->space, view_size, 1);
        local_view_fill(&lines, world, tick, forecast->snake, forecast->path[forecast->steps],
                        view);
        sight_lines_free(&lines);
        for (int i = 0; i < view_size * view_size; i++) {
            view[i] += '0';
        }
        json_object_set_new(step, "view",
                            json_stringn((const char *)view, (size_t)view_size * view_size));
    }
    bot_messages_add_line(out, step);
}
