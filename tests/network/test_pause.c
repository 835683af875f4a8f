// Only someone who is alone on their own server can stop its clock.
#include "session/session_inbox.h"
#include "support/world_checker.h"

static Simulation *start_paused(bool solo, WorldChecker *player) {
    Simulation *simulation =
        simulation_create(stock_space("torus"), (ServerSettings){.game.bots = 3, .solo = solo});
    world_checker_join(player, simulation, (Joiner){.link = {20 * MILLISECOND}});
    session_pause(player->session, true);
    simulation_run(simulation, SECOND);
    return simulation;
}

static Tick ticks_in(Simulation *simulation, Nanos duration) {
    Tick before = simulation_match(simulation)->world.tick;
    simulation_run(simulation, duration);
    return simulation_match(simulation)->world.tick - before;
}

static void assert_runs_on(Simulation *simulation, const WorldChecker *player) {
    simulation_run(simulation, SECOND);
    assert_int_equal(ticks_in(simulation, SECOND), TICKS_PER_SECOND);
    assert_true(session_is_running(player->session));
    assert_int_equal(player->session->desyncs + player->session->rejoins, 0);
    simulation_destroy(simulation);
}

TEST(a_solo_server_waits_for_as_long_as_it_is_asked) {
    WorldChecker player = {0};
    Simulation *simulation = start_paused(true, &player);
    assert_int_equal(ticks_in(simulation, 40 * SECOND), 0);
    session_pause(player.session, false);
    assert_runs_on(simulation, &player);
}

TEST(any_other_server_carries_on) {
    WorldChecker player = {0};
    Simulation *simulation = start_paused(false, &player);
    assert_int_equal(ticks_in(simulation, SECOND), TICKS_PER_SECOND);
    session_pause(player.session, false);
    assert_runs_on(simulation, &player);
}

TEST(a_second_player_ends_a_pause_and_cannot_be_paused) {
    WorldChecker player = {0};
    WorldChecker other = {0};
    Simulation *simulation = start_paused(true, &player);
    world_checker_join(&other, simulation, (Joiner){0});
    session_pause(player.session, false);
    session_pause(player.session, true);
    assert_runs_on(simulation, &other);
}

// A map maker pauses, goes to the editor and saves.
TEST(a_new_map_ends_a_pause) {
    WorldChecker player = {0};
    Simulation *simulation = start_paused(true, &player);
    LoadedMap *edited = loaded_map_create(stock_space("klein"), "edited");
    arena_change_map(simulation->server->rooms.items[0]->arena, edited, simulation->state.store);
    loaded_map_release(edited);
    assert_runs_on(simulation, &player);
}

TEST(a_pause_straight_after_joining_leaves_the_player_in_step) {
    Simulation *simulation =
        simulation_create(stock_space("torus"), (ServerSettings){.solo = true});
    WorldChecker player = {0};
    player.session = simulation_join(simulation, (Joiner){0})->session;
    while (simulation->server->rooms.count == 0) {
        simulation_run(simulation, 1);
    }
    // A session does not ask this early, but the protocol allows it.
    session_send(player.session, &(Message){MESSAGE_PAUSE, .pause = true});
    simulation_run(simulation, SECOND);
    assert_int_equal(ticks_in(simulation, SECOND), 0);
    session_send(player.session, &(Message){MESSAGE_PAUSE, .pause = false});
    assert_runs_on(simulation, &player);
}

RUN_TESTS(cmocka_unit_test(a_pause_straight_after_joining_leaves_the_player_in_step),
          cmocka_unit_test(a_solo_server_waits_for_as_long_as_it_is_asked),
          cmocka_unit_test(any_other_server_carries_on),
          cmocka_unit_test(a_second_player_ends_a_pause_and_cannot_be_paused),
          cmocka_unit_test(a_new_map_ends_a_pause))
