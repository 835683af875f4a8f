#include "tool/commands.h"

#include "bot_io/briefing.h"
#include "replay/playback.h"
#include "system/log.h"

#include <stdio.h>
#include <stdlib.h>

static char letter_of(const World *world, Cell cell) {
    int occupant = world_occupant(world, cell);
    Tile tile = world->space->map.tiles[cell];
    if (occupant != SNAKE_NONE) {
        Segment head = snake_head(&world->snakes[occupant]);
        return (char)(head.cell == cell ? "^>v<"[head.left_by] : '0' + occupant % 10);
    }
    if (world_has_food(world, cell)) {
        return "*()"[world_item_kind(world, cell)];
    }
    if (tile != TILE_FLOOR && tile != TILE_FOOD && tile != TILE_SPAWN) {
        return TILE_LETTERS[tile];
    }
    if (world->land && land_owner(world, cell) != SNAKE_NONE) {
        return "abcdefghij"[land_owner(world, cell) % 10];
    }
    return world_is_closed_on(world, world->tick, cell) ? '!' : '.';
}

static void print_board(const Match *match) {
    const World *world = &match->world;
    const Map *map = &world->space->map;
    printf("%s, tick %lld, %s\n", map->name, (long long)world->tick,
           TOPOLOGY_NAMES[fold_topology_on(world->fold, world->tick)]);
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        printf(map_x(map, cell) + 1 == map->width ? "%c\n" : "%c", letter_of(world, cell));
    }
    for (int seat = 0; seat < world->snake_capacity; seat++) {
        const Snake *snake = &world->snakes[seat];
        if (match->players[seat].present) {
            printf("%d %s: score %d", seat, match->players[seat].profile.name,
                   match->players[seat].tally.score);
            Cell head = snake->alive ? snake_head(snake).cell : 0;
            printf(snake->alive ? ", length %d, head at %d,%d%s\n" : ", dead\n",
                   snake_length(snake), map_x(map, head), map_y(map, head),
                   snake->alive && snake_head(snake).mirrored ? ", mirrored" : "");
        }
    }
    for (const Step *step = world->steps; step < world->steps + world->step_count; step++) {
        if (step->death != DEATH_NONE) {
            printf("%d has just died: %s\n", step->snake,
                   DEATH_CAUSE_NAMES[death_cause_of(world, step)]);
        }
    }
}

int command_board(const char *replay, int tick) {
    Playback playback;
    Error error;
    bool good = playback_load(&playback, replay, &error);
    const World *world = &playback.replica.match.world;
    Tick first = world->tick;
    // The last tick of a whole round clears the board.
    Tick wanted = tick >= 0 ? tick : playback.last_tick - (playback.length > 0);
    while (good && world->tick < wanted && playback_step(&playback)) {
    }
    good = good && (world->tick == wanted ||
                    FAIL(&error, "%s has no tick %d; it runs from %lld to %lld", replay, tick,
                         (long long)first, (long long)playback.last_tick));
    good ? print_board(&playback.replica.match) : log_line("%s", error.text);
    playback_free(&playback);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
