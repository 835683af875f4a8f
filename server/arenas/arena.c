#include "arenas/arena.h"

#include "arenas/quest_runner.h"
#include "arenas/results.h"
#include "base/alloc.h"
#include "protocol/frame_codec.h"
#include "protocol/limits.h"

#include <stdio.h>
#include <stdlib.h>

// A client further behind than this gets a snapshot.
enum { STREAM_KEPT_BYTES_PER_SEAT = 256, STREAM_KEPT_BYTES_LEAST = 4096 };

static const char *const FILLER_NAMES[] = {
    "Adder", "Boa",    "Cobra",  "Dugite",    "Elapid", "Garter", "Habu",   "Indigo",
    "Krait", "Mamba",  "Python", "Racer",     "Taipan", "Urutu",  "Viper",  "Whip",
    "Asp",   "Ribbon", "Coral",  "Boomslang", "Milk",   "Corn",   "Smooth", "Sidewinder"};

Arena *arena_create(int number, Mode mode, LoadedMap *loaded, const ServerSettings *settings,
                    Nanos due) {
    Arena *arena = alloc_zeroed(1, sizeof *arena);
    arena->number = number;
    arena->map = loaded_map_hold(loaded);
    arena->due = due;
    referee_init(&arena->referee, loaded->space, settings->arena_size, 0,
                 mix64(settings->seed + number));
    arena->referee.match.mode = mode;
    arena->seats =
        alloc_zeroed((size_t)arena->referee.match.world.snake_capacity, sizeof *arena->seats);
    arena_apply_settings(arena, settings);
    return arena;
}

void arena_apply_settings(Arena *arena, const ServerSettings *settings) {
    Mode mode = arena_mode(arena);
    arena->bot_skill = settings->bot_skill;
    arena->fill_to = mode == MODE_QUEST ? 0 : min_int(settings->bots, arena_places(arena));
    arena->referee.round_ticks = TICKS_PER_SECOND * settings->round_seconds[mode];
}

void arena_destroy(Arena *arena) {
    referee_free(&arena->referee);
    frame_free(&arena->last_frame);
    bytes_free(&arena->stream);
    loaded_map_release(arena->map);
    free(arena->departed);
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
             match_compare_tallies(match->mode, &match->players[seat].tally,
                                   &match->players[weakest].tally) >= 0)) {
            weakest = seat;
        }
    }
    if (weakest != SNAKE_NONE) {
        unseat(arena, weakest);
    }
}

static int count_present(const Match *match) {
    int count = 0;
    for (int seat = 0; seat < match->world.snake_capacity; seat++) {
        count += match->players[seat].present;
    }
    return count;
}

// A bot that left in the middle of a game of one life would decide the round.
static bool bots_can_leave(const Match *match) {
    return !match_rules(match)->one_life || !match->playing ||
           match->world.tick < match->world.first_step;
}

int arena_seat_client(Arena *arena, const Player *player, const Key *key) {
    const Match *match = &arena->referee.match;
    if (bots_can_leave(match) || count_present(match) == match->world.snake_capacity) {
        dismiss_weakest_filler(arena);
    }
    arena->clients++;
    Player arrival = *player;
    results_note_arrival(arena, key, &arrival.tally);
    int seat = seat_player(arena, &arrival, false);
    arena->seats[seat].person = !player->profile.bot;
    arena->seats[seat].key = *key;
    return seat;
}

Player arena_unseat_client(Arena *arena, int seat) {
    Player player = results_note_departure(arena, seat);
    unseat(arena, seat);
    arena->clients--;
    return player;
}

static void fill_with_bots(Arena *arena) {
    const Match *match = &arena->referee.match;
    int present = count_present(match);
    int missing = arena->fill_to - present;
    // Not during a break, whose standings are final.
    if (missing < 0 && present > arena->clients && match->playing && bots_can_leave(match)) {
        dismiss_weakest_filler(arena);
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

static void steer_seat(Arena *arena, int id, BotAi *ai) {
    const World *world = &arena->referee.match.world;
    const Snake *snake = &world->snakes[id];
    Seat *seat = &arena->seats[id];
    Tick tick = world->tick + 1;
    int length = snake->alive ? snake_length(snake) : 0;
    Turn turn = intents_take(&seat->intents, tick, length, &seat->boosting);
    if (seat->filler && snake->alive && steps_on_tick(tick, seat->boosting, length)) {
        Forecast forecast;
        forecast_start(&forecast, world, id);
        Decision decision = bot_ai_decide(ai, &forecast, arena->bot_skill);
        turn = decision.turn;
        seat->boosting = tick_is_ordinary_step(tick) ? decision.boost : seat->boosting;
    }
    referee_steer(&arena->referee, id, turn, seat->boosting);
}

static void add_frame_to_stream(Arena *arena) {
    size_t kept = STREAM_KEPT_BYTES_LEAST +
                  STREAM_KEPT_BYTES_PER_SEAT * (size_t)arena->referee.match.world.snake_capacity;
    if (arena->stream.size > 2 * kept) {
        arena->stream_start += (int64_t)(arena->stream.size - kept);
        bytes_drop_front(&arena->stream, arena->stream.size - kept);
    }
    frame_encode(&arena->last_frame, &arena->stream);
    const World *world = &arena->referee.match.world;
    arena->was_quiet = !tick_is_ordinary_step(world->tick) && world->step_count == 0;
    for (int i = 0; i < arena->last_frame.count; i++) {
        arena->was_quiet &= arena->last_frame.events[i].type == EVENT_FOOD;
    }
}

void arena_tick(Arena *arena, BotAi *ai, Store *store) {
    const Match *match = &arena->referee.match;
    if (match_is_quest(match)) {
        quest_runner_tick(arena, store);
        referee_tick(&arena->referee, &arena->last_frame);
        add_frame_to_stream(arena);
        return;
    }
    bool was_playing = match->playing;
    fill_with_bots(arena);
    for (int seat = 0; seat < match->world.snake_capacity; seat++) {
        steer_seat(arena, seat, ai);
    }
    referee_tick(&arena->referee, &arena->last_frame);
    add_frame_to_stream(arena);
    results_note_steps(arena, store);
    if (match->playing && !was_playing) {
        arena->round_started = match->world.tick;
    } else if (was_playing && !match->playing) {
        results_save_round(arena, store, ROUND_COMPLETE);
    }
}

void arena_finish(Arena *arena, Store *store, RoundEnding ending) {
    if (arena_is_quest(arena)) {
        quest_runner_save_checkpoint(arena, store);
    } else if (arena->referee.match.playing) {
        results_save_round(arena, store, ending);
    }
    recorder_stop(&arena->recorder, store);
}

void arena_change_map(Arena *arena, LoadedMap *loaded, Store *store) {
    arena_finish(arena, store, ROUND_STOPPED);
    referee_change_map(&arena->referee, loaded->space);
    loaded_map_hold(loaded);
    loaded_map_release(arena->map);
    arena->map = loaded;
    arena->runner = (QuestRunner){0};
    arena->generation++;
}
