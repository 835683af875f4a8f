// Sessions that share their arenas' worlds stay in step, and still predict their own turns.
#include "load/shared_matches.h"
#include "support/simulation.h"

enum { CLIENTS = 12, SEATS = 4 };

static Simulation *crowd(SharedMatches *sharing) {
    Simulation *simulation = simulation_create(
        stock_space("shift"),
        (ServerSettings){.game.seats = SEATS, .game.round_seconds = 20, .seed = 5});
    for (int i = 0; i < CLIENTS; i++) {
        simulation_join(simulation, (Joiner){{.follower = shared_follower_create(sharing)},
                                             {MILLISECOND * (10 + 40 * (i % SEATS))}});
        simulation_run(simulation, 700 * MILLISECOND);
    }
    simulation_run(simulation, 2 * SECOND);
    return simulation;
}

static int count_matches(const SharedMatches *sharing) {
    int count = 0;
    for (const SharedMatch *match = sharing->matches; match; match = match->next) {
        count++;
    }
    return count;
}

static void assert_all_follow(const Simulation *simulation, int most_desyncs) {
    for (int i = 0; i < CLIENTS; i++) {
        const Session *session = simulation->clients[i].session;
        const Match *match = &session->replica->match;
        assert_int_equal(session->state, SESSION_PLAYING);
        assert_at_most(session->desyncs, most_desyncs);
        assert_null(session->follower->replica.space);
        assert_string_equal(match->players[session->seat].profile.name,
                            session->options.hello.name);
        const Arena *arena = simulation->server->rooms.items[i / SEATS]->arena;
        assert_near(match->world.tick, arena->referee.match.world.tick, 2);
    }
}

TEST(each_arena_is_held_once_and_turns_land_where_they_were_seen) {
    SharedMatches sharing = {0};
    Simulation *simulation = crowd(&sharing);
    simulation_run(simulation, 25 * SECOND);
    assert_all_follow(simulation, 0);
    assert_int_equal(count_matches(&sharing), CLIENTS / SEATS);
    assert_null(sharing.maps->next);
    for (int i = 0; i < CLIENTS; i++) {
        const Prediction *prediction = &simulation->clients[i].session->prediction;
        assert_at_most(20, prediction->turns);
        assert_at_most(0.95 * prediction->turns, prediction->turns_on_cell);
    }
    simulation_destroy(simulation);
    assert_null(sharing.matches);
    assert_null(sharing.maps);
}

TEST(a_shared_world_that_goes_wrong_is_noticed_and_replaced) {
    SharedMatches sharing = {0};
    Simulation *simulation = crowd(&sharing);
    World *world = &simulation->clients[0].session->replica->match.world;
    world_remove_food(world, world->food[0]);
    simulation_run(simulation, 3 * SECOND);
    assert_all_follow(simulation, 1);
    assert_int_equal(simulation->clients[0].session->desyncs, 1);
    assert_int_equal(simulation->clients[SEATS].session->desyncs, 0);
    simulation_destroy(simulation);
}

TEST(they_follow_their_arena_to_another_map_and_to_the_same_one) {
    SharedMatches sharing = {0};
    Simulation *simulation = crowd(&sharing);
    LoadedMap *loaded = loaded_map_create(stock_space("torus"), "torus");
    for (int change = 0; change < 2; change++) {
        arena_change_map(simulation->server->rooms.items[0]->arena, loaded,
                         simulation->state.store);
        simulation_run(simulation, 3 * SECOND);
        assert_all_follow(simulation, 0);
        assert_int_equal(count_matches(&sharing), CLIENTS / SEATS);
        assert_string_equal(simulation->clients[1].session->replica->space->map.name,
                            loaded->space->map.name);
    }
    loaded_map_release(loaded);
    simulation_destroy(simulation);
}

RUN_TESTS(cmocka_unit_test(each_arena_is_held_once_and_turns_land_where_they_were_seen),
          cmocka_unit_test(a_shared_world_that_goes_wrong_is_noticed_and_replaced),
          cmocka_unit_test(they_follow_their_arena_to_another_map_and_to_the_same_one))
