#include "server/arena.h"

#include "base/alloc.h"
#include "protocol/frame_codec.h"
#include "protocol/limits.h"
#include "system/log.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

// A client further behind than this gets a snapshot.
enum { STREAM_KEPT_BYTES_PER_SEAT = 256, STREAM_KEPT_BYTES_LEAST = 4096 };

static const char *const FILLER_NAMES[] = {
    "Adder", "Boa",    "Cobra",  "Dugite",    "Elapid", "Garter", "Habu",   "Indigo",
    "Krait", "Mamba",  "Python", "Racer",     "Taipan", "Urutu",  "Viper",  "Whip",
    "Asp",   "Ribbon", "Coral",  "Boomslang", "Milk",   "Corn",   "Smooth", "Sidewinder"};

Arena *arena_create(int number, const Space *space, const ServerSettings *settings, Nanos due) {
    Arena *arena = alloc_zeroed(1, sizeof *arena);
    arena->number = number;
    arena->seats = alloc_zeroed((size_t)settings->arena_size, sizeof *arena->seats);
    arena->fill_to = settings->bots;
    arena->due = due;
    referee_init(&arena->referee, space, settings->arena_size,
                 settings->round_seconds * TICKS_PER_SECOND, mix64(settings->seed + number));
    return arena;
}

void arena_destroy(Arena *arena) {
    referee_free(&arena->referee);
    frame_free(&arena->last_frame);
    bytes_free(&arena->stream);
    free(arena->seats);
    free(arena);
}

int arena_least_used_colour(const Arena *arena) {
    const Match *match = &arena->referee.match;
    int uses[COLOUR_COUNT] = {0};
    for (int seat = 0; seat < match->world.snake_capacity; seat++) {
        uses[match->players[seat].profile.colour] += match->players[seat].present;
    }
    int best = 0;
    for (int colour = 1; colour < COLOUR_COUNT; colour++) {
        best = uses[colour] < uses[best] ? colour : best;
    }
    return best;
}

static int seat_player(Arena *arena, const Player *player, bool filler) {
    int seat = referee_join(&arena->referee, &player->profile, player->tally);
    arena->seats[seat] = (Seat){.filler = filler};
    return seat;
}

static void unseat(Arena *arena, int seat) {
    referee_leave(&arena->referee, seat);
    arena->seats[seat] = (Seat){0};
}

static void dismiss_weakest_filler(Arena *arena) {
    const Match *match = &arena->referee.match;
    int weakest = SNAKE_NONE;
    for (int seat = 0; seat < match->world.snake_capacity; seat++) {
        if (arena->seats[seat].filler &&
            (weakest == SNAKE_NONE ||
             match->players[seat].tally.score <= match->players[weakest].tally.score)) {
            weakest = seat;
        }
    }
    if (weakest != SNAKE_NONE) {
        unseat(arena, weakest);
    }
}

int arena_seat_guest(Arena *arena, const Player *player) {
    dismiss_weakest_filler(arena);
    arena->guests++;
    return seat_player(arena, player, false);
}

void arena_unseat_guest(Arena *arena, int seat) {
    unseat(arena, seat);
    arena->guests--;
}

static void fill_with_bots(Arena *arena) {
    const Match *match = &arena->referee.match;
    int missing = arena->fill_to;
    for (int seat = 0; seat < match->world.snake_capacity; seat++) {
        missing -= match->players[seat].present;
    }
    for (int seat = 0; missing > 0; seat++) {
        if (match->players[seat].present) {
            continue;
        }
        Player filler = {.profile = {.colour = arena_least_used_colour(arena), .bot = true}};
        int lap = seat / COUNT_OF(FILLER_NAMES);
        snprintf(filler.profile.name, NAME_CAPACITY, lap ? "%s %d" : "%s",
                 FILLER_NAMES[seat % COUNT_OF(FILLER_NAMES)], lap + 1);
        seat_player(arena, &filler, true);
        missing--;
    }
}

static void steer_seat(Arena *arena, int id, Mind *mind) {
    const World *world = &arena->referee.match.world;
    const Snake *snake = &world->snakes[id];
    Seat *seat = &arena->seats[id];
    Tick tick = world->tick + 1;
    int length = snake->alive ? snake_length(snake) : 0;
    Turn turn = intents_take(&seat->intents, tick, length, &seat->boosting);
    if (seat->filler && snake->alive && steps_on_tick(tick, seat->boosting, length)) {
        Forecast forecast;
        forecast_start(&forecast, world, id);
        Decision decision = mind_decide(mind, &forecast);
        turn = decision.turn;
        seat->boosting = tick_is_ordinary_step(tick) ? decision.boost : seat->boosting;
    }
    referee_steer(&arena->referee, id, turn, seat->boosting);
}

static void store_round(const Arena *arena, Store *store, bool complete) {
    const Match *match = &arena->referee.match;
    int ids[WORLD_MOST_SNAKES];
    RoundResult round = {.ended_unix = time(NULL),
                         .ticks = (int)(match->world.tick - arena->round_started),
                         .complete = complete,
                         .player_count = match_standings(match, ids)};
    if (round.player_count == 0) {
        return;
    }
    snprintf(round.map, sizeof round.map, "%s", match->world.space->map.name);
    round.players = alloc_zeroed((size_t)round.player_count, sizeof(Player));
    for (int place = 0; place < round.player_count; place++) {
        round.players[place] = match->players[ids[place]];
    }
    log_line("arena %d: round %d %s; %s %s with %d", arena->number, match->round,
             complete ? "ended" : "cut short", round.players[0].profile.name,
             complete ? "won" : "led", round.players[0].tally.score);
    store_add_round(store, &round);
}

static void add_frame_to_stream(Arena *arena) {
    size_t kept = STREAM_KEPT_BYTES_LEAST +
                  STREAM_KEPT_BYTES_PER_SEAT * (size_t)arena->referee.match.world.snake_capacity;
    if (arena->stream.size > 2 * kept) {
        arena->stream_start += (int64_t)(arena->stream.size - kept);
        bytes_drop_front(&arena->stream, arena->stream.size - kept);
    }
    frame_encode(&arena->last_frame, &arena->stream);
}

void arena_tick(Arena *arena, Mind *mind, Store *store) {
    const Match *match = &arena->referee.match;
    bool was_playing = match->playing;
    fill_with_bots(arena);
    for (int seat = 0; seat < match->world.snake_capacity; seat++) {
        steer_seat(arena, seat, mind);
    }
    referee_tick(&arena->referee, &arena->last_frame);
    add_frame_to_stream(arena);
    if (match->playing && !was_playing) {
        arena->round_started = match->world.tick;
    } else if (was_playing && !match->playing) {
        store_round(arena, store, true);
    }
}

void arena_store_unfinished_round(const Arena *arena, Store *store) {
    if (arena->referee.match.playing) {
        store_round(arena, store, false);
    }
}
