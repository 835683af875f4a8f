// Turns land where they were seen on a bad link, and lag buys nothing.
#include "support/simulation.h"

#include <math.h>

typedef struct {
    double on_cell;
    // Over the server's own clock, in milliseconds.
    double most_lead;
    int deaths;
} Feel;

static Feel play_on(LinkQuality link) {
    enum { CLIENTS = 8, SECONDS = 90 };
    Simulation *simulation = simulation_create(stock_space("shift"), (ServerSettings){.seed = 21});
    for (int i = 0; i < CLIENTS; i++) {
        simulation_join(simulation, (Joiner){.link = link});
    }
    simulation_run(simulation, 5 * SECOND);
    Feel feel = {0};
    for (int moment = 0; moment < SECONDS * 10; moment++) {
        simulation_run(simulation, 100 * MILLISECOND);
        const Arena *arena = simulation->server->rooms.items[0]->arena;
        double server_time = (double)arena->referee.match.world.tick + 1 -
                             (double)(arena->due - simulation->now) * TICKS_PER_SECOND / SECOND;
        for (int i = 0; i < CLIENTS; i++) {
            double lead =
                sync_clock_player_time(&simulation->clients[i].session->clock) - server_time;
            feel.most_lead = fmax(feel.most_lead, lead * 1000 / TICKS_PER_SECOND);
        }
    }
    int turns = 0;
    for (int i = 0; i < CLIENTS; i++) {
        const Session *session = simulation->clients[i].session;
        assert_int_equal(session->desyncs + session->rejoins, 0);
        assert_near((float)session->clock.round_trip / MILLISECOND,
                    (float)link.round_trip / MILLISECOND, 30);
        assert_near((float)session->clock.loss * 100, (float)link.loss_percent, 5);
        turns += session->prediction.turns;
        feel.on_cell += session->prediction.turns_on_cell;
        feel.deaths += simulation_match(simulation)->players[session->seat].tally.deaths;
    }
    assert_at_most(1000, turns);
    feel.on_cell /= turns;
    print_message("%lld ms: %.2f%% of %d turns on their cell; lead at most %.0f ms; %d deaths\n",
                  (long long)(link.round_trip / MILLISECOND), 100 * feel.on_cell, turns,
                  feel.most_lead, feel.deaths);
    simulation_destroy(simulation);
    return feel;
}

TEST(a_clean_link_costs_little_lead) {
    Feel feel = play_on((LinkQuality){20 * MILLISECOND});
    assert_at_most(0.999, feel.on_cell);
    assert_at_most(feel.most_lead, 10 + 60);
}

TEST(at_150_ms_with_jitter_and_loss_99_percent_of_turns_land) {
    Feel feel = play_on((LinkQuality){150 * MILLISECOND, 30 * MILLISECOND, 5});
    assert_at_most(0.99, feel.on_cell);
    assert_at_most(feel.most_lead, 75 + 100);
}

TEST(at_300_ms_it_is_still_playable) {
    Feel feel = play_on((LinkQuality){300 * MILLISECOND, 30 * MILLISECOND, 5});
    assert_at_most(0.98, feel.on_cell);
    assert_at_most(feel.most_lead, 150 + 100);
    // A life of 10 seconds on average, for bots that all see each other this late.
    assert_at_most(feel.deaths, 8 * 90 / 10.0);
}

TEST(turns_that_arrive_late_are_counted_as_off_their_cell) {
    Simulation *simulation = simulation_create(stock_space("torus"), (ServerSettings){0});
    Session *session = simulation_join(simulation, (Joiner){.link = {300 * MILLISECOND}})->session;
    session->extra_lead = -170 * MILLISECOND;
    simulation_run(simulation, 60 * SECOND);
    assert_at_most(50, session->prediction.turns);
    assert_at_most(session->prediction.turns_on_cell, session->prediction.turns / 10.0);
    simulation_destroy(simulation);
}

TEST(a_turn_stamped_in_the_past_acts_on_the_next_step) {
    Simulation *simulation =
        simulation_create(open_space(TOPOLOGY_TORUS, 200, 200, ""), (ServerSettings){0});
    SimulatedClient *client = simulation_join(simulation, (Joiner){0});
    client->hands_off = true;
    simulation_run(simulation, 3 * SECOND);
    const World *world = &simulation_match(simulation)->world;
    const Snake *snake = &world->snakes[client->session->seat];
    int number = snake->head_number;
    Side heading = snake_head(snake).left_by;
    for (int i = 0; i < 6; i++) {
        intents_push(&client->session->prediction.pending,
                     (Intent){i % 2 ? INTENT_RIGHT : INTENT_LEFT, world->tick - 20});
    }
    simulation_run(simulation, SECOND);
    assert_int_equal(snake->head_number, number + TICKS_PER_SECOND / TICKS_PER_STEP);
    assert_int_equal(snake_segment(snake, number - 1).left_by, heading);
    assert_int_equal(client->session->prediction.turns, 6);
    simulation_destroy(simulation);
}

RUN_TESTS(cmocka_unit_test(a_clean_link_costs_little_lead),
          cmocka_unit_test(at_150_ms_with_jitter_and_loss_99_percent_of_turns_land),
          cmocka_unit_test(at_300_ms_it_is_still_playable),
          cmocka_unit_test(turns_that_arrive_late_are_counted_as_off_their_cell),
          cmocka_unit_test(a_turn_stamped_in_the_past_acts_on_the_next_step))
