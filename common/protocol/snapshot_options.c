#include "protocol/snapshot_options.h"

#include "rules/land.h"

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
            snake->held = (HeldFold){true, (Topology)(held - 1)};
        }
    }
}

// In runs of one owner.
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
    for (Cell cell = 0; cell < map_cell_count(map) && !reader->failed;) {
        int seat = reader_int(reader, world->snake_capacity) - 1;
        Cell end = cell + 1 + reader_int(reader, map_cell_count(map) - cell - 1);
        for (;
             seat != SNAKE_NONE && cell < end &&
             reader_require(reader, world->snakes[seat].alive && !tile_is_solid(map->tiles[cell]));
             cell++) {
            land_give(world, cell, seat);
        }
        cell = end;
    }
}

void snapshot_encode_options(const Match *match, Bytes *out) {
    const World *world = &match->world;
    if (world_has_held_folds(world)) {
        encode_folds(world, out);
    }
    for (int team = 1; team <= match->options.teams; team++) {
        bytes_put_varint(out, match->team_scores[team]);
    }
    for (int seat = 0; match->options.teams && seat < world->snake_capacity; seat++) {
        bytes_put_varint(out, world->teams[seat]);
    }
    if (world->land) {
        encode_land(world, out);
    }
}

void snapshot_decode_options(Reader *reader, Match *match) {
    World *world = &match->world;
    if (world_has_held_folds(world)) {
        decode_folds(reader, world);
    }
    for (int team = 1; team <= match->options.teams; team++) {
        match->team_scores[team] = reader_int(reader, MOST_TALLY);
    }
    for (int seat = 0; match->options.teams && seat < world->snake_capacity; seat++) {
        world->teams[seat] = (uint8_t)reader_int(reader, match->options.teams);
    }
    if (world->land) {
        decode_land(reader, world);
    }
}
