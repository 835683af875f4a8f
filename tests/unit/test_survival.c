// A round of survival always ends, and gives everyone one life.
#include "support/any_database.h"
#include "support/simulation.h"

enum { ROUND_SECONDS = 20, BOTS = 4 };

static Store *memory_store(void) {
    Error error;
    assert_true(keys_start(&error));
    return store_start(any_database_open(), NULL);
}

static Arena *survival_arena(const char *map, uint64_t seed) {
    RoomSettings settings = {
        .mode = MODE_SURVIVAL, .bots = BOTS, .seats = 8, .round_seconds = ROUND_SECONDS};
    return lone_arena(stock_space(map), settings, seed);
}

static void play_one_round(Arena *arena, BotAi *ai, Store *store) {
    const Match *match = &arena->referee.match;
    int most_alive = BOTS;
    do {
        arena_tick(arena, ai, store);
        int alive = 0;
        for (int seat = 0; seat < BOTS; seat++) {
            alive += match->world.snakes[seat].alive;
            assert_at_most(match->players[seat].tally.deaths, 1);
        }
        if (match->world.tick < match->world.first_step) {
            assert_int_equal(match->world.step_count, 0);
        } else {
            assert_at_most(alive, most_alive);
            most_alive = alive;
        }
        assert_at_most(match->world.tick, COUNTDOWN_TICKS + (ROUND_SECONDS + 1) * TICKS_PER_SECOND);
    } while (match->playing);
    int survivors = 0;
    for (int seat = 0; seat < BOTS; seat++) {
        assert_true(match->players[seat].tally.lasted > 0);
        if (match->players[seat].tally.deaths == 0) {
            survivors++;
        }
    }
    assert_at_most(survivors, 1);
}

TEST(a_round_ends_on_every_stock_arena_and_nobody_respawns) {
    Store *store = memory_store();
    BotAi ai = {0};
    for (int i = 0; i < 2 * COUNT_OF(STOCK_ARENAS); i++) {
        Arena *arena = survival_arena(STOCK_ARENAS[i / 2], (uint64_t)i);
        play_one_round(arena, &ai, store);
        arena_destroy(arena);
    }
    bot_ai_free(&ai);
    assert_true(store_stop(store));
}

TEST(a_late_joiner_waits_for_the_next_round) {
    Store *store = memory_store();
    BotAi ai = {0};
    Arena *arena = survival_arena("torus", 1);
    const Match *match = &arena->referee.match;
    while (match->world.tick <= COUNTDOWN_TICKS + TICKS_PER_STEP) {
        arena_tick(arena, &ai, store);
    }
    assert_true(match->playing);
    int seat = arena_seat_client(arena, (Seating){.player.profile = {"Late"}, .seat = SNAKE_NONE},
                                 &(Key){{1}});
    // No bot gives up its life to make room.
    assert_int_equal(seat, BOTS);
    while (match->round == 1) {
        assert_false(match->world.snakes[seat].alive);
        arena_tick(arena, &ai, store);
        assert_at_most(match->world.tick, 60 * TICKS_PER_SECOND);
    }
    while (match->world.tick + 1 < match->world.first_step) {
        arena_tick(arena, &ai, store);
    }
    assert_true(match->world.snakes[seat].alive);
    arena_destroy(arena);
    bot_ai_free(&ai);
    assert_true(store_stop(store));
}

RUN_TESTS(cmocka_unit_test(a_round_ends_on_every_stock_arena_and_nobody_respawns),
          cmocka_unit_test(a_late_joiner_waits_for_the_next_round))
