#include "arenas/results.h"

#include "base/alloc.h"
#include "system/log.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// Past this many in one round, those who leave are not counted.
enum { MOST_DEPARTED = WORLD_MOST_SNAKES };

StoreRequest results_store_request(const Arena *arena, int seat, StoreRequestKind kind,
                                   int number) {
    StoreRequest task = {kind, arena->seats[seat].key, .number = number};
    memcpy(task.name, arena->referee.match.players[seat].profile.name, sizeof task.name);
    memcpy(task.subject, arena->map->id, sizeof arena->map->id);
    return task;
}

void results_award(Arena *arena, int seat, AchievementSet achievements, Store *store) {
    AchievementSet fresh =
        arena->seats[seat].person ? achievements & ~arena->seats[seat].achievements : 0;
    arena->seats[seat].achievements |= fresh;
    for (int achievement = 0; fresh >> achievement; achievement++) {
        if (fresh >> achievement & 1) {
            StoreRequest task = results_store_request(arena, seat, SAVE_ACHIEVEMENT, achievement);
            store_add(store, &task);
        }
    }
}

void results_note_steps(Arena *arena, Store *store) {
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
}

static bool took_part(const Match *match, const Player *player) {
    return player->present && (!match_rules(match)->one_life || player->tally.lasted > 0);
}

static Finisher finisher_of(const Arena *arena, int seat) {
    return (Finisher){arena->referee.match.players[seat], arena->seats[seat].person,
                      arena->seats[seat].key, arena_mode(arena)};
}

Player results_note_departure(Arena *arena, int seat) {
    const Match *match = &arena->referee.match;
    Finisher leaver = finisher_of(arena, seat);
    leaver.quit = match_rules(match)->one_life && match->world.snakes[seat].alive;
    leaver.player.tally.deaths += leaver.quit;
    if (leaver.has_record && match->playing && !match_is_quest(match) &&
        took_part(match, &leaver.player) && arena->departed_count < MOST_DEPARTED) {
        arena->departed = alloc_reserve(arena->departed, &arena->departed_capacity,
                                        arena->departed_count + 1, sizeof leaver);
        arena->departed[arena->departed_count++] = leaver;
    }
    return leaver.player;
}

void results_note_arrival(Arena *arena, const Key *key, Tally *tally) {
    for (int i = 0; i < arena->departed_count; i++) {
        if (key_equals(&arena->departed[i].key, key)) {
            *tally = arena->departed[i].player.tally;
            arena->departed[i] = arena->departed[--arena->departed_count];
            return;
        }
    }
}

void results_forget(Arena *arena, const Key *key) {
    for (int i = arena->departed_count - 1; i >= 0; i--) {
        if (key_equals(&arena->departed[i].key, key)) {
            arena->departed[i] = arena->departed[--arena->departed_count];
        }
    }
}

// Two games can share a key, and only the better counts for it.
static void count_keys_once(RoundResult *round) {
    for (int i = 0; i < round->count; i++) {
        Finisher *own = &round->finishers[i];
        for (const Finisher *other = round->finishers; own->has_record && other < own; other++) {
            own->has_record = !other->has_record || !key_equals(&other->key, &own->key);
        }
    }
}

static void list_finishers(Arena *arena, RoundResult *round) {
    const Match *match = &arena->referee.match;
    round->finishers = alloc_zeroed(
        (size_t)match->world.snake_capacity + (size_t)arena->departed_count, sizeof(Finisher));
    for (int seat = 0; seat < match->world.snake_capacity; seat++) {
        if (took_part(match, &match->players[seat])) {
            round->finishers[round->count++] = finisher_of(arena, seat);
        }
    }
    while (arena->departed_count > 0) {
        round->finishers[round->count++] = arena->departed[--arena->departed_count];
    }
    qsort(round->finishers, (size_t)round->count, sizeof(Finisher), finishers_compare);
    count_keys_once(round);
}

void results_save_round(Arena *arena, Store *store, RoundEnding ending) {
    const Match *match = &arena->referee.match;
    const ModeRules *rules = match_rules(match);
    bool worth_keeping = ending != ROUND_DESERTED || arena->departed_count > 0;
    StoreRequest task = {
        SAVE_ROUND,
        .round = {match->mode, .ended_unix = time(NULL),
                  .ticks = (int)(match->world.tick - arena->round_started),
                  .complete = ending == ROUND_COMPLETE,
                  .ranked = rules->ranked && !arena->code[0] && ending != ROUND_STOPPED}};
    RoundResult *round = &task.round;
    list_finishers(arena, round);
    if (round->count == 0 || !worth_keeping) {
        store_request_free(&task);
        return;
    }
    randombytes_buf(&round->token, sizeof round->token);
    memcpy(task.subject, match->world.space->map.name, sizeof task.subject);
    const Player *best = &round->finishers[0].player;
    log_line("arena %d: round %d %s; %s %s with %d", arena->number, match->round,
             round->complete ? "ended" : "cut short", best->profile.name,
             round->complete ? "won" : "led", best->tally.score);
    store_add(store, &task);
    for (int seat = 0;
         rules->one_life && ending == ROUND_COMPLETE && seat < match->world.snake_capacity;
         seat++) {
        const Tally *tally = &match->players[seat].tally;
        results_award(arena, seat,
                      (AchievementSet)(tally->lasted > 0 && tally->deaths == 0)
                          << ACHIEVEMENT_SURVIVOR,
                      store);
    }
}
