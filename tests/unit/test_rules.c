// Properties of the tick. Single cases are scenarios, in integration/scenarios.jsonl.
#include "protocol/snapshot_codec.h"
#include "rules/forecast.h"
#include "support/fixtures.h"

enum { SEATS = 10 };

static void shuffle(int *items, int count, Random *random) {
    for (int i = 0; i < count; i++) {
        int other = random_below(random, i + 1);
        items[i] = items[other];
        items[other] = i;
    }
}

static void assert_same_player(const Match *first, int a, const Match *second, int b) {
    const Snake *one = &first->world.snakes[a];
    const Snake *other = &second->world.snakes[b];
    assert_memory_equal(&first->players[a].tally, &second->players[b].tally, sizeof(Tally));
    assert_int_equal(one->alive, other->alive);
    assert_int_equal(snake_length(one), snake_length(other));
    for (int n = snake_tail_number(one); one->alive && n <= one->head_number; n++) {
        assert_int_equal(snake_segment(one, n).cell, snake_segment(other, n).cell);
        assert_int_equal(snake_segment(one, n).mirrored, snake_segment(other, n).mirrored);
    }
}

// A spawn if the snake is dead, else a turn or a change of boost. It may not be allowed.
static Event random_event(const Match *match, int seat, Random *random) {
    if (!match->world.snakes[seat].alive) {
        Cell cell = random_below(random, map_cell_count(&match->world.space->map));
        return (Event){EVENT_SPAWN, seat, .spawn = {cell, (Side)random_below(random, SIDE_COUNT)}};
    }
    if (random_below(random, 3) == 0) {
        return (Event){EVENT_TURN, seat, .turn = (Turn)(1 + random_below(random, 2))};
    }
    return (Event){EVENT_BOOST, seat, .boost = random_below(random, 3) == 0};
}

static void seat_everyone(Match *match, const Space *space) {
    match_init(match, space, SEATS);
    world_serve_map_food(&match->world);
    for (int seat = 0; seat < SEATS; seat++) {
        match_apply_event(match, &(Event){EVENT_JOIN, seat, .join = {{"Tester"}}});
    }
}

TEST(the_order_of_players_changes_nothing) {
    Random random = {7};
    int deaths[DEATH_HEAD + 1] = {0};
    for (int round = 0; round < 150; round++) {
        Space *space = random_space(&random);
        Match first;
        Match second;
        seat_everyone(&first, space);
        seat_everyone(&second, space);
        int seats[SEATS] = {0};
        shuffle(seats, SEATS, &random);
        for (int tick = 0; tick < 300; tick++) {
            for (int seat = 0; seat < SEATS; seat++) {
                Event event = random_event(&first, seat, &random);
                bool allowed = match_apply_event(&first, &event);
                event.snake = seats[seat];
                assert_int_equal(match_apply_event(&second, &event), allowed);
            }
            match_play_tick(&first);
            match_play_tick(&second);
            for (int seat = 0; seat < SEATS; seat++) {
                assert_same_player(&first, seat, &second, seats[seat]);
            }
            for (int i = 0; i < first.world.step_count; i++) {
                deaths[first.world.steps[i].death]++;
            }
            assert_int_equal(first.world.food_count, second.world.food_count);
            assert_memory_equal(&first.world.fold, &second.world.fold, sizeof(Fold));
        }
        match_free(&first);
        match_free(&second);
        space_destroy(space);
    }
    for (int death = 0; death < COUNT_OF(deaths); death++) {
        assert_true(deaths[death] > 100);
    }
}

// Decoding builds the board and its hash from nothing, and refuses segments that overlap.
TEST(the_running_hash_and_board_match_ones_made_afresh) {
    Random random = {8};
    for (int round = 0; round < 60; round++) {
        Space *space = random_space(&random);
        Match match;
        seat_everyone(&match, space);
        for (int tick = 0; tick < 300; tick++) {
            for (int seat = 0; seat < SEATS; seat++) {
                Event event = random_event(&match, seat, &random);
                match_apply_event(&match, &event);
            }
            match_play_tick(&match);
            Bytes snapshot = {0};
            snapshot_encode(&match, &snapshot);
            Reader reader = reader_of(snapshot.data, snapshot.size);
            Match copy;
            assert_true(snapshot_decode(&reader, space, &copy));
            assert_int_equal(world_hash(&copy.world), world_hash(&match.world));
            assert_memory_equal(copy.world.contents, match.world.contents,
                                map_cell_count(&space->map) * sizeof(uint16_t));
            match_free(&copy);
            bytes_free(&snapshot);
        }
        match_free(&match);
        space_destroy(space);
    }
}

TEST(a_forecast_is_what_then_happens_to_a_lone_snake) {
    Random random = {9};
    int compared = 0;
    for (int round = 0; round < 2000; round++) {
        Space *space = random_space(&random);
        // A slide looks at the board, where a forecast snake's own body is out of date.
        space->map.edges = EDGES_DEADLY;
        Match match;
        seat_everyone(&match, space);
        Event spawn = random_event(&match, 0, &random);
        Snake *snake = &match.world.snakes[0];
        if (match_apply_event(&match, &spawn)) {
            snake->boosting = round % 2;
            Match past;
            seat_everyone(&past, space);
            match_apply_event(&past, &spawn);
            Forecast forecast;
            forecast_start(&forecast, &past.world, 0);
            forecast.boosting = snake->boosting;
            for (int tick = 0; tick < FORECAST_MOST_STEPS && snake->alive; tick++) {
                assert_int_equal(forecast.path[forecast.steps].cell, snake_head(snake).cell);
                assert_int_equal(forecast.length, snake_length(snake));
                assert_memory_equal(&forecast.fold, &match.world.fold, sizeof(Fold));
                snake->turn =
                    random_below(&random, 3) ? TURN_NONE : (Turn)(1 + random_below(&random, 2));
                forecast_tick(&forecast, snake->turn);
                match_play_tick(&match);
                compared++;
            }
            match_free(&past);
        }
        match_free(&match);
        space_destroy(space);
    }
    assert_true(compared > 10000);
}

TEST(a_kill_scores_and_the_dead_become_food) {
    Space *space = open_space(TOPOLOGY_PLANE, 12, 12, "length = 5");
    Match match;
    match_init(&match, space, 2);
    add_snake(&match, 0, map_cell(&space->map, 1, 6), SIDE_EAST);
    add_snake(&match, 1, map_cell(&space->map, 5, 1), SIDE_SOUTH);
    while (match.world.snakes[1].alive) {
        match_play_tick(&match);
    }
    assert_int_equal(match.world.tick, 5 * TICKS_PER_STEP);
    assert_int_equal(match.players[0].tally.score, KILL_POINTS);
    assert_int_equal(match.players[1].tally.deaths, 1);
    assert_int_equal(match.world.food_count, 2);
    assert_true(world_has_food(&match.world, map_cell(&space->map, 5, 5)));
    assert_true(world_has_food(&match.world, map_cell(&space->map, 5, 3)));
    match_free(&match);
    space_destroy(space);
}

TEST(of_two_snakes_on_triggers_the_first_in_reading_order_is_the_folder) {
    Space *space = space_from_text("[tiles]\n....\n.K..\n.T..\n....\n");
    Match match;
    match_init(&match, space, 2);
    add_snake(&match, 0, map_cell(&space->map, 0, 2), SIDE_EAST);
    add_snake(&match, 1, map_cell(&space->map, 0, 1), SIDE_EAST);
    for (int tick = 1; tick <= 2 * TICKS_PER_STEP; tick++) {
        match_play_tick(&match);
        assert_int_equal(match.world.fold_maker, tick >= TICKS_PER_STEP ? 1 : SNAKE_NONE);
    }
    assert_int_equal(match.world.fold.to, TOPOLOGY_KLEIN);
    match_free(&match);
    space_destroy(space);
}

RUN_TESTS(cmocka_unit_test(of_two_snakes_on_triggers_the_first_in_reading_order_is_the_folder),
          cmocka_unit_test(the_order_of_players_changes_nothing),
          cmocka_unit_test(the_running_hash_and_board_match_ones_made_afresh),
          cmocka_unit_test(a_forecast_is_what_then_happens_to_a_lone_snake),
          cmocka_unit_test(a_kill_scores_and_the_dead_become_food))
