// An arena's speed changes its clock, and nothing else.
#include "replay/playback.h"
#include "replay/recording.h"
#include "support/simulation.h"

static Simulation *simulation_at(Speed speed) {
    return simulation_create(
        stock_space("torus"),
        (ServerSettings){.game.bots = 4, .game.speed = speed, .game.round_seconds = 20});
}

static Session *join(Simulation *simulation, Hello hello) {
    Session *session = simulation_join(simulation, (Joiner){{hello}})->session;
    simulation_run(simulation, SECOND);
    return session;
}

TEST(the_server_the_client_and_the_round_keep_time_at_every_speed) {
    static const int RATES[] = {[SPEED_RELAXED] = 10, [SPEED_NORMAL] = 16, [SPEED_FAST] = 20};
    for (int speed = 0; speed < SPEED_COUNT; speed++) {
        Simulation *simulation = simulation_at((Speed)speed);
        Session *session = join(simulation, (Hello){0});
        const Match *match = simulation_match(simulation);
        Tick before = match->world.tick;
        simulation_run(simulation, 18 * SECOND);
        assert_int_equal(match->world.tick - before, 18 * RATES[speed]);
        assert_near(sync_clock_player_time(&session->clock), (double)match->world.tick + 1, 1);
        assert_true(session->prediction.turns > 5);
        assert_true(session->prediction.turns_on_cell >= session->prediction.turns - 1);
        assert_int_equal(simulation->server->rooms.ticks.late, 0);
        assert_true(match->playing);
        simulation_run(simulation, 2 * SECOND);
        assert_false(match->playing);
        assert_int_equal(session->desyncs, 0);
        simulation_destroy(simulation);
    }
}

TEST(an_open_arena_keeps_its_speed_through_a_reload_until_its_next_round) {
    Simulation *simulation = simulation_at(SPEED_FAST);
    Session *session = join(simulation, (Hello){0});
    Arena *arena = simulation->server->rooms.items[0]->arena;
    simulation->server->settings.game.speed = SPEED_NORMAL;
    room_manager_follow_reload(&simulation->server->rooms);
    simulation_run(simulation, 2 * SECOND);
    assert_int_equal(session->replica->match.speed, SPEED_FAST);
    LoadedMap *next = loaded_map_create(stock_space("klein"), "klein");
    arena_change_map(arena, next, simulation->state.store);
    loaded_map_release(next);
    simulation_run(simulation, 2 * SECOND);
    assert_int_equal(session->replica->match.speed, SPEED_NORMAL);
    assert_int_equal(simulation->server->rooms.ticks.late, 0);
    simulation_destroy(simulation);
}

TEST(a_replay_has_the_speed) {
    for (int speed = 0; speed < SPEED_COUNT; speed++) {
        Arena *arena =
            lone_arena(stock_space("torus"), (RoomSettings){.seats = 2, .speed = speed}, 0);
        Bytes file = {0};
        recording_add_header(&file, &arena->referee.match);
        recording_add_snapshot(&file, &arena->referee.match, SNAKE_NONE);
        Playback playback;
        assert_true(playback_open(&playback, &file, &(Error){0}));
        assert_int_equal(playback.replica.match.speed, speed);
        playback_free(&playback);
        arena_destroy(arena);
    }
}

RUN_TESTS(cmocka_unit_test(the_server_the_client_and_the_round_keep_time_at_every_speed),
          cmocka_unit_test(an_open_arena_keeps_its_speed_through_a_reload_until_its_next_round),
          cmocka_unit_test(a_replay_has_the_speed))
