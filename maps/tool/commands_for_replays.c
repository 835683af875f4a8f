// These commands read a replay: `verify`, `export` and `board`.
#include "tool/commands.h"

#include "bot_io/bot_messages.h"
#include "bot_io/briefing.h"
#include "replay/playback.h"
#include "system/json_line.h"
#include "system/log.h"
#include "system/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_verdict(const Playback *playback, bool json) {
    bool differs = playback->ending == REPLAY_DIFFERS;
    bool cut = playback->ending == REPLAY_CUT_SHORT;
    Tick first = playback->replica.match.world.tick;
    if (json) {
        json_line_print(json_pack("{sb si sI sI sb so}", "ok", !differs, "frames", playback->length,
                                  "first_tick", (json_int_t)first, "last_tick",
                                  (json_int_t)playback->last_tick, "cut_short", cut, "differs_at",
                                  differs ? json_integer(playback->last_tick + 1) : json_null()));
    } else if (differs) {
        printf("tick %" PRId64 " differs; the %d frames before it agree\n", playback->last_tick + 1,
               playback->length);
    } else {
        printf("ok: %d frames agree, from tick %" PRId64 " to %" PRId64 "%s\n", playback->length,
               first, playback->last_tick, cut ? ", where the file is cut short" : "");
    }
}

int command_verify(const char *replay, bool json) {
    Playback playback;
    Error error;
    bool loaded = playback_load(&playback, replay, &error);
    if (loaded) {
        print_verdict(&playback, json);
    } else {
        log_line("%s", error.text);
    }
    bool good = loaded && playback.ending != REPLAY_DIFFERS;
    playback_free(&playback);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int find_seat(const Playback *playback, const char *typed) {
    const Match *match = &playback->replica.match;
    int seat = playback->seat == SNAKE_NONE ? 0 : playback->seat;
    if (!typed || text_to_int(typed, 0, match->world.snake_capacity - 1, &seat)) {
        return seat;
    }
    for (seat = match->world.snake_capacity - 1; seat >= 0; seat--) {
        if (strcmp(match->players[seat].profile.name, typed) == 0) {
            return seat;
        }
    }
    return SNAKE_NONE;
}

static void add_answer(Bytes *out, const Replica *replica, int seat) {
    Decision decision = {.boost = replica->match.world.snakes[seat].boosting};
    for (int i = 0; i < replica->frame.count; i++) {
        const Event *event = &replica->frame.events[i];
        if (event->type == EVENT_TURN && event->snake == seat) {
            decision.turn = event->turn;
        } else if (event->type == EVENT_FIRE && event->snake == seat) {
            decision.fire = true;
        }
    }
    bot_messages_add_line(out, json_pack("{ss sI ss sb sb}", "type", "answer", "tick",
                                         (json_int_t)replica->match.world.tick, "move",
                                         MOVE_NAMES[decision.turn], "boost", decision.boost, "fire",
                                         decision.fire));
}

static bool print_messages(Playback *playback, int seat) {
    const Match *match = &playback->replica.match;
    const World *world = &match->world;
    Briefing briefing = {0};
    Bytes out = {0};
    briefing_add_map(&briefing, &out, match, world->fold);
    bool more = true;
    // A later snapshot can have fewer seats.
    while (more && seat < world->snake_capacity && !ferror(stdout)) {
        briefing_add_events(&briefing, &out, match, seat);
        bool steps = playback->position < playback->length && world_steps_next(world, seat);
        if (steps) {
            Forecast forecast;
            forecast_start(&forecast, world, seat);
            briefing_add_map(&briefing, &out, match, world->fold);
            bot_messages_add_step(&out, match, &forecast, 0, 0);
        }
        more = playback_step(playback);
        if (steps && seat < world->snake_capacity) {
            add_answer(&out, &playback->replica, seat);
        }
        fwrite(out.data, 1, out.size, stdout);
        out.size = 0;
    }
    bytes_free(&out);
    return fflush(stdout) == 0 && !ferror(stdout);
}

static bool export_seat(Playback *playback, const char *replay, const char *snake, Error *error) {
    if (!match_rules(&playback->replica.match)->has_rounds) {
        return FAIL(error, "%s is of a quest, which bots do not play", replay);
    }
    int seat = find_seat(playback, snake);
    if (seat == SNAKE_NONE) {
        return FAIL(error, "no snake at the start of %s has the name or the id '%s'", replay,
                    snake);
    }
    if (!print_messages(playback, seat)) {
        return FAIL(error, "the result could not be written");
    }
    if (playback->ending == REPLAY_DIFFERS) {
        return FAIL(error, "%s is damaged after tick %lld", replay, (long long)playback->last_tick);
    }
    return true;
}

int command_export(const char *replay, const char *snake) {
    Playback playback;
    Error error;
    bool good =
        playback_load(&playback, replay, &error) && export_seat(&playback, replay, snake, &error);
    if (!good) {
        log_line("%s", error.text);
    }
    playback_free(&playback);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}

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
            if (snake->alive) {
                Segment head = snake_head(snake);
                printf(", length %d, head at %d,%d%s\n", snake_length(snake), map_x(map, head.cell),
                       map_y(map, head.cell), head.mirrored ? ", mirrored" : "");
            } else {
                puts(", dead");
            }
        }
    }
    for (const Step *step = world->steps; step < world->steps + world->step_count; step++) {
        if (step->death != DEATH_NONE) {
            printf("%d has just died: %s\n", step->snake,
                   DEATH_CAUSE_NAMES[death_cause_of(world, step)]);
        }
    }
}

static bool play_to_tick(Playback *playback, const char *replay, int tick, Error *error) {
    const World *world = &playback->replica.match.world;
    Tick first = world->tick;
    Tick wanted = tick;
    if (tick < 0) {
        // The last tick of a whole round clears the board.
        wanted = playback->length > 0 ? playback->last_tick - 1 : playback->last_tick;
    }
    while (world->tick < wanted && playback_step(playback)) {
    }
    if (world->tick != wanted) {
        return FAIL(error, "%s has no tick %d; it runs from %lld to %lld", replay, tick,
                    (long long)first, (long long)playback->last_tick);
    }
    return true;
}

int command_board(const char *replay, int tick) {
    Playback playback;
    Error error;
    bool good =
        playback_load(&playback, replay, &error) && play_to_tick(&playback, replay, tick, &error);
    if (good) {
        print_board(&playback.replica.match);
    } else {
        log_line("%s", error.text);
    }
    playback_free(&playback);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
