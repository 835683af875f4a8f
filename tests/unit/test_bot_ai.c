// Bots find food and stay alive, through seams and portals.
#include "support/simulation.h"

static Turn first_turn(const char *map, int x, int y, Side heading) {
    Space *space = space_from_text(map);
    Match match;
    match_init(&match, space, 1);
    world_serve_map_food(&match.world);
    add_snake(&match, 0, map_cell(&space->map, x, y), heading);
    BotAi ai = {0};
    Forecast forecast;
    forecast_start(&forecast, &match.world, 0);
    Turn turn = bot_ai_decide(&ai, &forecast, SKILL_NORMAL, &(LandPlan){0}).turn;
    bot_ai_free(&ai);
    match_free(&match);
    space_destroy(space);
    return turn;
}

#define ROW "..........\n"
#define FOOD_IN_THE_EAST "[tiles]\n" ROW ROW ROW ROW "........*.\n" ROW ROW ROW ROW

TEST(it_takes_the_short_way_to_food) {
    assert_int_equal(first_turn(FOOD_IN_THE_EAST, 1, 4, SIDE_NORTH), TURN_RIGHT);
    assert_int_equal(first_turn("topology = klein\n" FOOD_IN_THE_EAST, 1, 4, SIDE_NORTH),
                     TURN_LEFT);
    assert_int_equal(first_turn("portal = 1,4 W 8,4 N\n" FOOD_IN_THE_EAST, 1, 4, SIDE_NORTH),
                     TURN_LEFT);
}

TEST(it_leaves_food_in_a_dead_end) {
    assert_int_equal(
        first_turn("[tiles]\nx*x.......\nx*x.......\n" ROW "x.........\n" ROW, 1, 2, SIDE_NORTH),
        TURN_RIGHT);
}

TEST(on_every_stock_map_bots_eat_well_and_seldom_die) {
    enum { BOTS = 8, SECONDS = 60 };
    for (int map = 0; map < COUNT_OF(STOCK_ARENAS); map++) {
        Space *space = stock_space(STOCK_ARENAS[map]);
        RoomSettings settings = {
            .bots = BOTS, .bot_skill = SKILL_HARD, .seats = BOTS, .round_seconds = 600};
        Arena *arena = lone_arena(space, settings, 0);
        const Match *match = &arena->referee.match;
        BotAi ai = {0};
        int folds = 0;
        for (int tick = 0; tick < SECONDS * TICKS_PER_SECOND; tick++) {
            arena_tick(arena, &ai, NULL);
            if (match->world.fold.started == match->world.tick) {
                folds++;
            }
        }
        Tally total = {0};
        for (int seat = 0; seat < BOTS; seat++) {
            total.deaths += match->players[seat].tally.deaths;
            total.longest += match->players[seat].tally.longest;
        }
        assert_at_most(total.deaths, 2 * BOTS);
        assert_at_most(20 * BOTS, total.longest);
        assert_int_equal(folds >= 2, strcmp(STOCK_ARENAS[map], "shift") == 0);
        bot_ai_free(&ai);
        arena_destroy(arena);
    }
}

RUN_TESTS(cmocka_unit_test(it_takes_the_short_way_to_food),
          cmocka_unit_test(it_leaves_food_in_a_dead_end),
          cmocka_unit_test(on_every_stock_map_bots_eat_well_and_seldom_die))
