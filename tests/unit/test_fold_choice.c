// Easy and normal bots fold seldom, in real seconds, and to some purpose.
#include "ai/bot_ai.h"
#include "support/any_database.h"
#include "support/fixtures.h"
#include "support/simulation.h"

typedef struct {
    const char *map;
    Mode mode;
    bool cutting;
} Game;

typedef struct {
    int folds;
    double least_seconds_apart;
    // These count the folds of a surface with seams, and those of them that won their maker
    // something.
    int tears;
    int paying_tears;
} FoldCount;

static bool pays_its_maker(const Match *match) {
    const World *world = &match->world;
    for (int i = 0; i < world->cut_count; i++) {
        if (match_rewards_cut(match, &world->cuts[i])) {
            return true;
        }
    }
    for (int i = 0; world->land && i < world->land->capture_count; i++) {
        if (match_capture_points(match, &world->land->captures[i]) > 0) {
            return true;
        }
    }
    return false;
}

// `settings` give the bots and the speed.
static FoldCount count_folds(Game game, RoomSettings settings, int seconds) {
    settings.mode = (int)game.mode;
    settings.cutting = game.cutting;
    settings.seats = settings.bots;
    settings.round_seconds = MODE_RULES[game.mode]->round_seconds;
    Arena *arena = lone_arena(stock_space(game.map), settings, 1);
    arena->quiet = true;
    Store *store = store_start(any_database_open(), NULL);
    const Match *match = &arena->referee.match;
    const World *world = &match->world;
    int rate = match_ticks_per_second(match);
    BotAi ai = {0};
    FoldCount count = {.least_seconds_apart = seconds};
    Tick last = 0;
    while (world->tick < (Tick)seconds * rate) {
        arena_tick(arena, &ai, store);
        if (world->fold_maker == SNAKE_NONE) {
            continue;
        }
        if (world->fold.started == world->tick) {
            if (count.folds++ > 0) {
                count.least_seconds_apart =
                    fmin(count.least_seconds_apart, (double)(world->tick - last) / rate);
            }
            last = world->tick;
        }
        if (world_links_change_on(world, world->tick) && world->fold.from != TOPOLOGY_PLANE) {
            count.tears++;
            count.paying_tears += pays_its_maker(match) ? 1 : 0;
        }
    }
    assert_true(store_stop(store));
    bot_ai_free(&ai);
    arena_destroy(arena);
    return count;
}

static const Game GAMES[] = {{"meadow", MODE_TERRITORY, true}, {"meadow", MODE_TERRITORY, false},
                             {"shears", MODE_ARENA, true},     {"shift", MODE_ARENA, false},
                             {"grid", MODE_TRAILS, true},      {"shift", MODE_SURVIVAL, false}};

// Trails and survival fold the world themselves too, and the bots wait less after that.
static double least_wait(Game game) {
    return MODE_RULES[game.mode]->one_life ? 25 : 40;
}

TEST(eight_bots_fold_once_in_40_to_60_seconds_in_every_mode) {
    enum { SECONDS = 300 };
    for (int i = 0; i < COUNT_OF(GAMES); i++) {
        int folds = 0;
        for (int speed = 0; speed < SPEED_COUNT; speed++) {
            RoomSettings settings = {.bots = 8,
                                     .speed = speed,
                                     .bot_skill = (i + speed) % 2 ? SKILL_EASY : SKILL_NORMAL};
            FoldCount count = count_folds(GAMES[i], settings, SECONDS);
            assert_at_most(least_wait(GAMES[i]), count.least_seconds_apart);
            assert_at_most(3, count.folds);
            folds += count.folds;
        }
        assert_near((double)SPEED_COUNT * SECONDS / folds, 50, 10);
    }
}

TEST(a_crowd_folds_no_more_often) {
    for (int i = 0; i < COUNT_OF(GAMES); i++) {
        RoomSettings settings = {.bots = 32, .speed = SPEED_FAST, .bot_skill = SKILL_EASY};
        FoldCount count = count_folds(GAMES[i], settings, 150);
        assert_at_most(least_wait(GAMES[i]), count.least_seconds_apart);
        assert_in_range(count.folds, 2, 4);
    }
}

TEST(most_of_the_folds_that_they_fire_cut_a_rival_or_claim_land) {
    const Game games[] = {{"atoll", MODE_TERRITORY, true}, {"shears", MODE_ARENA, true}};
    for (int i = 0; i < COUNT_OF(games); i++) {
        RoomSettings settings = {.bots = 8, .bot_skill = i ? SKILL_EASY : SKILL_NORMAL};
        FoldCount count = count_folds(games[i], settings, 500);
        assert_at_most(6, count.tears);
        assert_at_most(0.75 * count.tears, count.paying_tears);
    }
}

RUN_TESTS(cmocka_unit_test(eight_bots_fold_once_in_40_to_60_seconds_in_every_mode),
          cmocka_unit_test(a_crowd_folds_no_more_often),
          cmocka_unit_test(most_of_the_folds_that_they_fire_cut_a_rival_or_claim_land))
