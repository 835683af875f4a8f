// Clients follow the server's match, and their turns land where they saw them.
#include "support/simulation.h"

static const LinkQuality GOOD_LINK = {20 * MILLISECOND};

static const World *world_of(const SimulatedClient *client) {
    return &client->session->replica->match.world;
}

static void assert_follows(const Simulation *simulation, const SimulatedClient *client) {
    assert_int_equal(client->session->state, SESSION_PLAYING);
    assert_true(client->session->in_step);
    assert_at_most(simulation_match(simulation)->world.tick - world_of(client)->tick, 12);
}

TEST(sixteen_clients_play_rounds_on_every_stock_map_in_step) {
    for (int map = 0; map < COUNT_OF(STOCK_ARENAS); map++) {
        Simulation *simulation = simulation_create(
            stock_space(STOCK_ARENAS[map]),
            (ServerSettings){.game.bots = 18, .game.round_seconds = 8, .seed = 3});
        for (int i = 0; i < 16; i++) {
            simulation_join(simulation, (Joiner){.link = GOOD_LINK});
            simulation_run(simulation, 300 * MILLISECOND);
        }
        simulation_run(simulation, 15 * SECOND);
        for (int i = 0; i < 16; i++) {
            assert_follows(simulation, &simulation->clients[i]);
            assert_int_equal(simulation->clients[i].session->desyncs, 0);
            assert_int_equal(simulation->clients[i].session->replica->match.round, 2);
        }
        simulation_destroy(simulation);
    }
}

TEST(the_ticks_that_pass_while_a_new_map_loads_are_not_counted_as_lost) {
    Simulation *simulation =
        simulation_create(stock_space("torus"), (ServerSettings){.game.round_seconds = 3});
    rotation_add(&simulation->server->rooms.catalog.rotations[MODE_ARENA],
                 loaded_map_create(stock_space("klein"), "klein"));
    SimulatedClient *client = simulation_join(simulation, (Joiner){.link = {200 * MILLISECOND}});
    simulation_run(simulation, 40 * SECOND);
    assert_true(client->session->maps_heard >= 2);
    assert_true(client->session->clock.loss == 0);
    simulation_destroy(simulation);
}

TEST(a_wrong_hash_brings_one_new_snapshot) {
    Simulation *simulation =
        simulation_create(stock_space("shift"), (ServerSettings){.game.bots = 8});
    SimulatedClient *client = simulation_join(simulation, (Joiner){.link = GOOD_LINK});
    simulation_run(simulation, 3 * SECOND);
    World *world = &client->session->replica->match.world;
    world_remove_food(world, world->food[0]);
    simulation_run(simulation, 3 * SECOND);
    assert_int_equal(client->session->desyncs, 1);
    assert_int_equal(client->session->replica->generation, 2);
    assert_follows(simulation, client);
    simulation_destroy(simulation);
}

TEST(a_client_too_far_behind_gets_a_snapshot) {
    Simulation *simulation =
        simulation_create(stock_space("torus"), (ServerSettings){.game.bots = 24});
    SimulatedClient *client = simulation_join(simulation, (Joiner){.link = GOOD_LINK});
    simulation_run(simulation, 2 * SECOND);

    const Arena *arena = simulation->server->rooms.items[0]->arena;
    // It goes on talking, but takes no frames.
    client->session->in_step = false;
    for (int64_t position = client->session->stream_position; arena->stream_start <= position;) {
        simulation_run(simulation, SECOND);
    }
    simulation_run(simulation, 2 * SECOND);
    assert_int_equal(client->session->replica->generation, 2);
    assert_int_equal(client->session->desyncs, 0);
    assert_follows(simulation, client);
    simulation_destroy(simulation);
}

TEST(a_gap_in_the_stream_that_the_server_will_not_fill_brings_a_snapshot) {
    Simulation *simulation =
        simulation_create(stock_space("torus"), (ServerSettings){.game.bots = 4});
    SimulatedClient *client = simulation_join(simulation, (Joiner){.link = GOOD_LINK});
    simulation_run(simulation, 4 * SECOND);
    // As when a snapshot arrives after later frames have been acknowledged.
    client->session->stream_position -= 100;
    simulation_run(simulation, 6 * SECOND);
    assert_int_equal(client->session->replica->generation, 2);
    assert_follows(simulation, client);
    simulation_destroy(simulation);
}

TEST(a_record_that_is_asked_for_before_joining_still_comes) {
    Simulation *simulation = simulation_create(stock_space("torus"), (ServerSettings){0});
    Session *session = simulation_join(simulation, (Joiner){.link = GOOD_LINK})->session;
    session_ask_for_record(session);
    simulation_run(simulation, 4 * SECOND);
    assert_int_equal(session->records, 1);
    simulation_destroy(simulation);
}

TEST(the_largest_map_reaches_a_client_that_has_no_copy) {
    Simulation *simulation = simulation_create(
        open_space(TOPOLOGY_KLEIN, 1024, 1024, "portal = 5,5 N 900,900 E 4 mirror"),
        (ServerSettings){0});
    SimulatedClient *client = simulation_join(simulation, (Joiner){.link = GOOD_LINK});
    simulation_run(simulation, 3 * SECOND);
    assert_follows(simulation, client);
    assert_int_equal(world_of(client)->space->map.height, 1024);
    assert_true(world_of(client)->space->map.portals[0].mirror);
    simulation_destroy(simulation);
}

TEST(a_double_tap_is_a_u_turn_and_a_third_tap_is_no_bite) {
    for (int delay = 0; delay < 8; delay++) {
        Simulation *simulation = simulation_create(open_space(TOPOLOGY_TORUS, 40, 40, "length = 8"),
                                                   (ServerSettings){0});
        SimulatedClient *client = simulation_join(simulation, (Joiner){.link = GOOD_LINK});
        client->hands_off = true;
        simulation_run(simulation, 3 * SECOND + delay * TICK_NANOS / 4);
        const Snake *snake = &simulation_match(simulation)->world.snakes[client->session->seat];
        Side heading = snake_head(snake).left_by;
        for (int tap = 0; tap < 3; tap++) {
            session_turn(client->session, TURN_LEFT, simulation->now);
        }
        simulation_run(simulation, SECOND);
        assert_true(snake->alive);
        assert_int_equal(snake_head(snake).left_by, side_opposite(heading));
        assert_int_equal(client->session->prediction.turns_on_cell, 2);
        simulation_destroy(simulation);
    }
}

static void count_packet(void *count, Timing timing) {
    *(int *)count += timing.frame_delay >= 0;
}

TEST(quiet_ticks_share_a_packet_unless_the_link_loses_some_or_a_snake_boosts) {
    Simulation *simulation =
        simulation_create(open_space(TOPOLOGY_TORUS, 90, 90, "length = 40"), (ServerSettings){0});
    int packets = 0;
    SimulatedClient *client = simulation_join(
        simulation, (Joiner){{.context = &packets, .on_timing = count_packet}, GOOD_LINK});
    client->hands_off = true;
    const struct {
        bool boosts;
        bool cut;
        int packets;
    } phases[] = {{false, false, 16}, {true, false, 32}, {false, true, 32}};
    simulation_run(simulation, 2 * SECOND);
    for (int i = 0; i < COUNT_OF(phases); i++) {
        session_boost(client->session, phases[i].boosts, simulation->now);
        assert_true(client->session->clock.loss == 0);
        client->link.loss_percent = phases[i].cut ? 100 : 0;
        simulation_run(simulation, SECOND / 4);
        client->link = GOOD_LINK;
        simulation_run(simulation, SECOND);
        packets = 0;
        simulation_run(simulation, 2 * SECOND);
        assert_int_equal(packets, phases[i].packets);
        assert_follows(simulation, client);
    }
    simulation_destroy(simulation);
}

TEST(a_new_snake_is_sent_at_once_only_to_its_own_player) {
    Simulation *simulation =
        simulation_create(open_space(TOPOLOGY_TORUS, 90, 90, "length = 12"), (ServerSettings){0});
    SimulatedClient *clients[2];
    for (int i = 0; i < 2; i++) {
        clients[i] = simulation_join(simulation, (Joiner){.link = GOOD_LINK});
        clients[i]->hands_off = true;
    }
    simulation_run(simulation, 3 * SECOND);
    const World *own = &clients[0]->session->replica->match.world;
    const World *rivals = &clients[1]->session->replica->match.world;
    int seat = clients[0]->session->seat;
    // The snake is boxed in by its own turns, and so dies and comes back.
    while (own->snakes[seat].alive) {
        session_turn(clients[0]->session, TURN_LEFT, simulation->now);
        simulation_run(simulation, 10 * MILLISECOND);
    }
    while (!own->snakes[seat].alive) {
        simulation_run(simulation, MILLISECOND);
    }
    assert_false(tick_is_ordinary_step(own->tick));
    Tick spawned = own->tick;
    while (!rivals->snakes[seat].alive) {
        simulation_run(simulation, MILLISECOND);
    }
    assert_int_equal(rivals->tick, spawned + 1);
    simulation_destroy(simulation);
}

RUN_TESTS(cmocka_unit_test(a_new_snake_is_sent_at_once_only_to_its_own_player),
          cmocka_unit_test(quiet_ticks_share_a_packet_unless_the_link_loses_some_or_a_snake_boosts),
          cmocka_unit_test(sixteen_clients_play_rounds_on_every_stock_map_in_step),
          cmocka_unit_test(the_ticks_that_pass_while_a_new_map_loads_are_not_counted_as_lost),
          cmocka_unit_test(a_wrong_hash_brings_one_new_snapshot),
          cmocka_unit_test(a_client_too_far_behind_gets_a_snapshot),
          cmocka_unit_test(a_gap_in_the_stream_that_the_server_will_not_fill_brings_a_snapshot),
          cmocka_unit_test(a_record_that_is_asked_for_before_joining_still_comes),
          cmocka_unit_test(the_largest_map_reaches_a_client_that_has_no_copy),
          cmocka_unit_test(a_double_tap_is_a_u_turn_and_a_third_tap_is_no_bite))
