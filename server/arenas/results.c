#include "arenas/results.h"

#include <sodium.h>

#include <string.h>
#include <time.h>

NamedKey results_named_key(const Arena *arena, int seat) {
    return named_key_of(&arena->seats[seat].key, arena->referee.match.players[seat].profile.name);
}

void results_award(Arena *arena, int seat, AchievementSet achievements, Store *store) {
    if (!arena->seats[seat].person) {
        return;
    }
    AchievementSet fresh = achievements & ~arena->seats[seat].achievements;
    arena->seats[seat].achievements |= fresh;
    for (int achievement = 0; fresh >> achievement; achievement++) {
        if (fresh >> achievement & 1) {
            StoreRequest request = {.kind = SAVE_ACHIEVEMENT,
                                    .save_achievement = {.player = results_named_key(arena, seat),
                                                         .achievement = achievement}};
            store_add(store, &request);
        }
    }
}

void results_note_steps(Arena *arena, Store *store) {
    if (arena->map->is_from_host) {
        return;
    }
    const World *world = &arena->referee.match.world;
    for (const Step *step = world->steps; step < world->steps + world->step_count; step++) {
        Seat *seat = &arena->seats[step->snake];
        if (seat->person) {
            results_award(arena, step->snake, achievement_watch_step(&seat->watch, world, step),
                          store);
        }
        if (step->death != DEATH_NONE && step->killer != SNAKE_NONE) {
            results_award(arena, step->killer, achievements_of_killer(world, step), store);
        }
    }
    if (world->land) {
        for (int i = 0; i < world->land->capture_count; i++) {
            const Capture *capture = &world->land->captures[i];
            results_award(arena, capture->snake, achievements_of_capture(world, capture), store);
        }
    }
    if (world->cut_count > 0 && world->fold_maker != SNAKE_NONE) {
        results_award(arena, world->fold_maker, achievements_of_cuts(&arena->referee.match), store);
    }
}

void results_save_round(Arena *arena, Store *store, RoundEnding ending) {
    const Match *match = &arena->referee.match;
    const ModeRules *rules = match_rules(match);
    bool is_public = !arena->is_private && !arena->has_host;
    bool worth_keeping = ending != ROUND_DESERTED || arena->departed_count > 0;
    StoreRequest request = {
        .kind = SAVE_ROUND,
        .save_round = {.mode = match->mode,
                       .ended_unix = time(NULL),
                       .seconds = (double)(match->world.tick - arena->round_started) /
                                  match_ticks_per_second(match),
                       .complete = ending == ROUND_COMPLETE,
                       .ranked = rules->ranked && !match_options_any(match->options) && is_public &&
                                 ending != ROUND_STOPPED,
                       .is_private = !is_public && !arena->is_local,
                       .options = match->options}};
    RoundResult *round = &request.save_round;
    arena_take_finishers(arena, round);
    if (round->count == 0 || !worth_keeping) {
        store_request_free(&request);
        return;
    }
    randombytes_buf(&round->token, sizeof round->token);
    memcpy(round->map, match->world.space->map.name, sizeof round->map);
    memcpy(round->map_id, arena->map->id, sizeof round->map_id);
    const Player *best = &round->finishers[0].player;
    const char *outcome = "led";
    if (round->complete) {
        outcome = round_is_drawn(round) ? "drew" : "won";
    }
    LOG_PLAY(arena, "arena %d: round %d %s; the best score was %d", arena->number, match->round,
             round->complete ? "ended" : "cut short", best->tally.score);
    LOG_PLAY(arena, "debug: arena %d: %s %s", arena->number, best->profile.name, outcome);
    if (round->complete && arena->on_complete_round) {
        arena->on_complete_round(arena->context, round);
    }
    if (arena->map->is_from_host) {
        store_request_free(&request);
        return;
    }
    store_add(store, &request);
    if (ending != ROUND_COMPLETE) {
        return;
    }
    for (int seat = 0; seat < match->world.snake_capacity; seat++) {
        if (arena->seats[seat].person) {
            results_award(arena, seat, achievements_of_round(match, seat), store);
        }
    }
}
