// Prints how much happens among eight normal bots in each mode, how often the leader at half time
// loses, how often a bot earns each achievement of the mode, and what a tick costs.
#include "ai/bot_ai.h"
#include "rules/achievement_watch.h"
#include "rules/referee.h"
#include "support/fixtures.h"
#include "system/clock.h"
#include "system/text.h"
#include "system/translate.h"

enum { SNAKES = 8, MOST_TICKS = 20000, SMALLEST_CAPTURE = 4 };

static const struct {
    const char *title;
    const char *maps[2];
    Mode mode;
    MatchOptions options;
} SETUPS[] = {
    {"arena", {"shift", "shift"}, MODE_ARENA},
    {"territory", {"meadow", "atoll"}, MODE_TERRITORY, {.cutting = true}},
    {"cutting", {"shears", "shears"}, MODE_ARENA, {.cutting = true}},
    {"trails", {"grid", "grid"}, MODE_TRAILS, {.cutting = true}},
    {"handed fruit", {"orchard", "moebius"}, MODE_ARENA, {.handed_fruit = true}},
    {"territory in teams", {"meadow", "atoll"}, MODE_TERRITORY, {.cutting = true, .teams = 2}},
};

typedef struct {
    int ticks;
    int captures;
    int cuts;
    int deaths;
    int folds;
    int comebacks;
    int achievements[ACHIEVEMENT_COUNT];
} Totals;

static void count_tick(const Match *match, Totals *totals, AchievementWatch *watches,
                       AchievementSet *earned) {
    const World *world = &match->world;
    totals->ticks++;
    totals->cuts += world->cut_count;
    totals->folds += world->fold.started == world->tick && world->fold_maker != SNAKE_NONE;
    for (const Step *step = world->steps; step < world->steps + world->step_count; step++) {
        totals->deaths += step->death != DEATH_NONE;
        earned[step->snake] |= achievement_watch_step(&watches[step->snake], world, step);
    }
    for (int i = 0; world->land && i < world->land->capture_count; i++) {
        const Capture *capture = &world->land->captures[i];
        totals->captures += capture->cells >= SMALLEST_CAPTURE;
        earned[capture->snake] |= achievements_of_capture(world, capture);
    }
    if (world->fold_maker != SNAKE_NONE) {
        earned[world->fold_maker] |= achievements_of_cuts(match);
    }
}

static void play_round(Referee *referee, BotAi *ai, Totals *totals) {
    const Match *match = &referee->match;
    LandPlan plans[SNAKES] = {0};
    AchievementWatch watches[SNAKES] = {0};
    AchievementSet earned[SNAKES] = {0};
    int8_t leaders[MOST_TICKS] = {0};
    Frame frame = {0};
    referee_tick(referee, &frame);
    while (match->playing && match->world.tick < MOST_TICKS - 1) {
        for (int seat = 0; seat < SNAKES; seat++) {
            const Snake *snake = &match->world.snakes[seat];
            if (snake->alive &&
                steps_on_tick(match->world.tick + 1, snake->boosting, snake_length(snake))) {
                Forecast forecast;
                forecast_start(&forecast, &match->world, seat);
                Decision decision = bot_ai_decide(ai, &forecast, SKILL_NORMAL, &plans[seat]);
                decision.boost =
                    tick_is_ordinary_step(match->world.tick + 1) ? decision.boost : snake->boosting;
                referee_steer(referee, seat, decision);
            }
        }
        referee_tick(referee, &frame);
        count_tick(match, totals, watches, earned);
        int standings[SNAKES];
        match_standings(match, standings);
        leaders[match->world.tick] = (int8_t)standings[0];
    }
    totals->comebacks += !world_are_allies(&match->world, leaders[match->world.tick / 2],
                                           leaders[match->world.tick]);
    for (int seat = 0; seat < SNAKES; seat++) {
        for (int i = 0; i < ACHIEVEMENT_COUNT; i++) {
            totals->achievements[i] +=
                (int)((earned[seat] | achievements_of_round(match, seat)) >> i & 1);
        }
    }
    frame_free(&frame);
}

static void print_totals(const char *title, const Totals *totals, int rounds, Nanos taken) {
    double minutes = totals->ticks / 60.0 / TICKS_PER_SECOND;
    printf("%s: %.0f s a round; an event every %.1f s (a minute has %.1f captures, %.1f cuts, %.1f "
           "deaths; %.1f folds);"
           " the half-time leader loses %.0f%%; %.0f us a tick\n",
           title, 60 * minutes / rounds,
           60 * minutes / (totals->captures + totals->cuts + totals->deaths),
           totals->captures / minutes, totals->cuts / minutes, totals->deaths / minutes,
           totals->folds / minutes, 100.0 * totals->comebacks / rounds,
           (double)taken / 1000 / totals->ticks);
    for (int i = ACHIEVEMENT_LAND_GRAB; i < ACHIEVEMENT_COUNT; i++) {
        if (totals->achievements[i]) {
            printf("  %s: %.1f%% of a bot's rounds\n", untranslated(ACHIEVEMENTS[i].title),
                   100.0 * totals->achievements[i] / rounds / SNAKES);
        }
    }
}

int main(int argc, char **argv) {
    int rounds = 200;
    if (argc > 1 && !text_to_int(argv[1], 1, 100000, &rounds)) {
        fputs("usage: bench_modes [ROUNDS]\n", stderr);
        return EXIT_FAILURE;
    }
    for (int setup = 0; setup < COUNT_OF(SETUPS); setup++) {
        Totals totals = {0};
        Nanos start = clock_now();
        for (int round = 0; round < rounds; round++) {
            Space *space = stock_space(SETUPS[setup].maps[round % 2]);
            Referee referee;
            BotAi ai = {.random = {(uint64_t)round}};
            referee_init(&referee, space, SNAKES,
                         MODE_RULES[SETUPS[setup].mode]->round_seconds * TICKS_PER_SECOND,
                         mix64((uint64_t)round));
            match_set_mode(&referee.match, SETUPS[setup].mode, SETUPS[setup].options);
            for (int seat = 0; seat < SNAKES; seat++) {
                referee_join(&referee, &(Profile){.bot = true}, (Tally){0});
            }
            play_round(&referee, &ai, &totals);
            bot_ai_free(&ai);
            referee_free(&referee);
            space_destroy(space);
        }
        print_totals(SETUPS[setup].title, &totals, rounds, clock_now() - start);
    }
    return EXIT_SUCCESS;
}
