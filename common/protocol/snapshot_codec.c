#include "protocol/snapshot_codec.h"

#include "protocol/limits.h"
#include "protocol/player_codec.h"
#include "rules/land.h"

enum { MOST_SEGMENT_NUMBER = 1 << 28, MOST_DOUBLED = 1 << 24 };

static void encode_folds(const World *world, Bytes *out) {
    bytes_put_varint(out, world->fold_maker + 1);
    for (int topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        bytes_put_varint(out, world->triggers_ready[topology]);
    }
    for (const Snake *snake = world->snakes; snake < world->snakes + world->snake_capacity;
         snake++) {
        if (snake->alive) {
            bytes_put_varint(out, snake->held.present ? snake->held.to + 1 : 0);
        }
    }
}

static void decode_folds(Reader *reader, World *world) {
    world->fold_maker = reader_int(reader, world->snake_capacity) - 1;
    for (int topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        world->triggers_ready[topology] = reader_varint(reader, world->tick + TRIGGER_REST_TICKS);
    }
    for (Snake *snake = world->snakes; snake < world->snakes + world->snake_capacity; snake++) {
        int held = snake->alive ? reader_int(reader, TOPOLOGY_COUNT) : 0;
        if (held && reader_require(reader, map_fits(&world->space->map, (Topology)(held - 1)))) {
            snake->held = (HeldFold){.present = true, .to = (Topology)(held - 1)};
        }
    }
}

// Land is written in runs of one owner.
static void encode_land(const World *world, Bytes *out) {
    const uint16_t *owners = world->land->owners;
    int cells = map_cell_count(&world->space->map);
    for (Cell first = 0, end = 0; first < cells; first = end) {
        while (end < cells && owners[end] == owners[first]) {
            end++;
        }
        bytes_put_varint(out, owners[first]);
        bytes_put_varint(out, end - first - 1);
    }
}

static void decode_land(Reader *reader, World *world) {
    const Map *map = &world->space->map;
    Cell first = 0;
    while (first < map_cell_count(map) && !reader->failed) {
        int seat = reader_int(reader, world->snake_capacity) - 1;
        Cell end = first + 1 + reader_int(reader, map_cell_count(map) - first - 1);
        if (seat != SNAKE_NONE) {
            for (Cell cell = first; cell < end; cell++) {
                bool can_own = world->snakes[seat].alive && !tile_is_solid(map->tiles[cell]);
                if (!reader_require(reader, can_own)) {
                    return;
                }
                land_give(world, cell, seat);
            }
        }
        first = end;
    }
}

// Carried folds, teams and land end a snapshot. A match without them has no bytes here.
static void encode_options(const Match *match, Bytes *out) {
    const World *world = &match->world;
    if (world_has_held_folds(world)) {
        encode_folds(world, out);
    }
    for (int team = 1; team <= match->options.teams; team++) {
        bytes_put_varint(out, match->team_scores[team]);
    }
    if (match->options.teams) {
        for (int seat = 0; seat < world->snake_capacity; seat++) {
            bytes_put_varint(out, world->teams[seat]);
        }
    }
    if (world->land) {
        encode_land(world, out);
    }
}

// The match has its mode, players and snakes by now.
static void decode_options(Reader *reader, Match *match) {
    World *world = &match->world;
    if (world_has_held_folds(world)) {
        decode_folds(reader, world);
    }
    for (int team = 1; team <= match->options.teams; team++) {
        match->team_scores[team] = reader_int(reader, MOST_TALLY);
    }
    if (match->options.teams) {
        for (int seat = 0; seat < world->snake_capacity; seat++) {
            world->teams[seat] = (uint8_t)reader_int(reader, match->options.teams);
        }
    }
    if (world->land) {
        decode_land(reader, world);
    }
}

static int options_to_bits(MatchOptions options) {
    return options.teams << 2 | options.handed_fruit << 1 | options.cutting;
}

static MatchOptions options_from_bits(int bits) {
    return (MatchOptions){.cutting = bits & 1, .handed_fruit = bits & 2, .teams = bits >> 2};
}

static void encode_snake(const Snake *snake, Bytes *out) {
    bytes_put_varint(out, snake->alive ? snake->cell_count : 0);
    if (!snake->alive) {
        return;
    }
    bytes_put_varint(out, snake_tail_number(snake));
    bytes_put_varint(out, snake->doubled);
    bytes_put_varint(out, snake->boosting);
    bytes_put_varint(out, snake->boost_steps);
    bytes_put_varint(out, snake->slide_side == TURN_RIGHT);
    for (int number = snake_tail_number(snake); number <= snake->head_number; number++) {
        Segment segment = snake_segment(snake, number);
        bytes_put_varint(out, segment.cell << 5 | segment.mirrored << 4 | segment.left_by << 2 |
                                  segment.entered_by);
    }
}

static void encode_moves(const MoveList *moves, Bytes *out) {
    bytes_put_varint(out, moves->count);
    for (int i = 0; i < moves->count; i++) {
        move_encode(moves->items[i], out);
    }
}

static void encode_arena(const Match *match, Bytes *out) {
    const World *world = &match->world;
    bytes_put_varint(out, match->mode);
    bytes_put_varint(out, match->round);
    bytes_put_varint(out,
                     options_to_bits(match->options) << 3 | match->speed << 1 | match->playing);
    bytes_put_varint(out, match->phase_ends);
    bytes_put_varint(out, world->fold.from);
    bytes_put_varint(out, world->fold.to);
    bytes_put_varint(out, world->tick - world->fold.started);
    bytes_put_varint(out, world->food_count);
    for (int i = 0; i < world->food_count; i++) {
        item_encode(world->food[i], world_item_kind(world, world->food[i]), out);
    }
    bytes_put_varint(out, world->first_step);
    const ShrinkingZone *zone = &world->zone;
    bytes_put_varint(out, zone->stages ? zone->centre + 1 : 0);
    if (zone->stages) {
        bytes_put_varint(out, zone->topology);
        bytes_put_varint(out, zone->started);
        bytes_put_varint(out, zone->ticks);
    }
}

void snapshot_encode(const Match *match, Bytes *out) {
    const World *world = &match->world;
    bytes_put_varint(out, world->snake_capacity);
    bytes_put_varint(out, world->tick);
    if (match_rules(match)->goes_by_moves) {
        encode_moves(&match->quest.checkpoint, out);
        encode_moves(&match->quest.moves, out);
    } else {
        encode_arena(match, out);
    }
    for (int id = 0; id < world->snake_capacity; id++) {
        const Player *player = &match->players[id];
        bytes_put_varint(out, player->present);
        if (player->present) {
            player_encode(&player->profile, &player->tally, out);
        }
        if (player->present && !match_rules(match)->goes_by_moves) {
            encode_snake(&world->snakes[id], out);
        }
    }
    encode_options(match, out);
    bytes_put_fixed(out, match_hash(match), 4);
}

static bool decode_segment(Reader *reader, const World *world, Segment *segment) {
    int bits = reader_int(reader, (map_cell_count(&world->space->map) << 5) - 1);
    *segment = (Segment){.cell = bits >> 5,
                         .entered_by = (uint8_t)(bits & 3),
                         .left_by = (uint8_t)(bits >> 2 & 3),
                         .mirrored = bits & 16};
    return reader_require(reader, world_cell_is_free(world, segment->cell) &&
                                      segment->entered_by != segment->left_by);
}

static void decode_snake(Reader *reader, World *world, int id) {
    int cell_count = reader_int(reader, map_cell_count(&world->space->map));
    if (cell_count == 0) {
        return;
    }
    int tail_number = reader_int(reader, MOST_SEGMENT_NUMBER);
    int doubled = reader_int(reader, MOST_DOUBLED);
    bool boosting = reader_int(reader, 1);
    int boost_steps = reader_int(reader, BOOST_STEPS_PER_SEGMENT - 1);
    Turn slide_side = reader_int(reader, 1) ? TURN_RIGHT : TURN_LEFT;
    Segment segment;
    if (!reader_require(reader, cell_count + doubled >= 2) ||
        !decode_segment(reader, world, &segment)) {
        return;
    }
    world_place_snake(world, id, segment, tail_number, doubled);
    Snake *snake = &world->snakes[id];
    snake->boosting = boosting;
    snake->boost_steps = boost_steps;
    snake->slide_side = slide_side;
    while (snake->cell_count < cell_count && decode_segment(reader, world, &segment)) {
        world_push_head(world, id, snake_head(snake).left_by, segment);
    }
}

static Topology decode_topology(Reader *reader, const Map *map) {
    Topology topology = (Topology)reader_int(reader, TOPOLOGY_COUNT - 1);
    reader_require(reader, map_fits(map, topology));
    return topology;
}

static void decode_moves(Reader *reader, Match *match) {
    MoveList *moves = &match->quest.moves;
    moves->count = 0;
    for (int left = reader_int(reader, QUEST_MOST_MOVES); left > 0 && !reader->failed; left--) {
        moves_add(moves, move_decode(reader));
    }
    reader_require(reader, quest_replay(&match->quest, &match->world, moves));
    match->playing = !match->quest.board.won;
}

static void decode_arena(Reader *reader, Match *match) {
    World *world = &match->world;
    const Map *map = &world->space->map;
    Mode mode = (Mode)reader_int(reader, MODE_COUNT - 1);
    match->round = reader_int(reader, MOST_TALLY);
    int phase = reader_int(reader, 255);
    MatchOptions options = options_from_bits(phase >> 3);
    Speed speed = (Speed)(phase >> 1 & 3);
    const ModeRules *rules = MODE_RULES[mode];
    bool teams_are_valid = options.teams != 1 && options.teams <= MOST_TEAMS;
    bool seats_fit = !rules->has_land || world->snake_capacity <= MOST_SEATS_WITH_LAND;
    if (!reader_require(reader, !rules->goes_by_moves && (int)speed < SPEED_COUNT &&
                                    teams_are_valid && seats_fit)) {
        return;
    }
    match_set_mode(match, mode, options);
    match->speed = speed;
    match->playing = phase & 1;
    match->phase_ends = reader_varint(reader, world->tick + INT32_MAX);
    world->fold.from = decode_topology(reader, map);
    world->fold.to = decode_topology(reader, map);
    world->fold.started = world->tick - reader_varint(reader, world->tick + TRIGGER_REST_TICKS);
    for (int left = reader_int(reader, map_cell_count(map)); left > 0 && !reader->failed; left--) {
        ItemKind kind = ITEM_FOOD;
        Cell cell = item_decode(reader, &kind);
        if (reader_require(reader, cell < map_cell_count(map))) {
            world_add_item(world, cell, kind);
        }
    }
    world->first_step = reader_varint(reader, world->tick + COUNTDOWN_TICKS + 1);
    ShrinkingZone zone = {.centre = reader_int(reader, map_cell_count(map)) - 1};
    if (zone.centre != CELL_NONE) {
        zone.topology = decode_topology(reader, map);
        zone.started = reader_varint(reader, world->tick);
        zone.ticks = reader_int(reader, MOST_PHASE_TICKS);
        world_start_shrinking(world, zone);
    }
}

bool snapshot_decode(Reader *reader, const Space *space, Match *match) {
    match_init(match, space, reader_int(reader, WORLD_MOST_SNAKES));
    World *world = &match->world;
    world->tick = reader_varint(reader, MOST_TICK);
    if (match_rules(match)->goes_by_moves) {
        decode_moves(reader, match);
        moves_copy(&match->quest.checkpoint, &match->quest.moves);
        decode_moves(reader, match);
    } else {
        decode_arena(reader, match);
    }
    for (int id = 0; id < world->snake_capacity && !reader->failed; id++) {
        Player *player = &match->players[id];
        player->present = reader_int(reader, 1);
        if (player->present) {
            player_decode(reader, &player->profile, &player->tally);
        }
        if (player->present && !match_rules(match)->goes_by_moves) {
            decode_snake(reader, world, id);
        }
    }
    decode_options(reader, match);
    if (!reader_require(reader, reader_fixed(reader, 4) == match_hash(match))) {
        match_free(match);
        return false;
    }
    return true;
}
