// What a room keeps for people who have gone, and what it forgets.

#include "support/talking.h"

static Simulation *start(void) {
    return simulation_create(stock_space("torus"), (ServerSettings){0});
}

TEST(a_newcomer_is_not_given_a_seat_that_is_kept) {
    Simulation *simulation = start();
    SimulatedClient *ada = join_as(simulation, "Ada", (Joiner){0});
    join_as(simulation, "Bea", (Joiner){0});
    int seat = ada->session->seat;
    ada->link.loss_percent = 100;
    for (int second = 0; simulation->server->clients.connected == 2; second++) {
        assert_at_most(second, 35);
        simulation_run(simulation, SECOND);
    }
    SimulatedClient *cy = join_as(simulation, "Cy", (Joiner){0});
    assert_int_equal(cy->session->seat, 2);
    ada->link.loss_percent = 0;
    simulation_run(simulation, 6 * SECOND);
    assert_int_equal(ada->session->state, SESSION_PLAYING);
    assert_int_equal(ada->session->seat, seat);
    simulation_destroy(simulation);
}

TEST(a_lobby_keeps_nothing_of_a_host_who_is_erased) {
    Simulation *simulation = start();
    SimulatedClient *ada =
        join_as(simulation, "Ada",
                (Joiner){.options.hello = {.opens_private_arena = true, .wants_lobby = true}});
    Joiner invited = {0};
    memcpy(invited.options.hello.code, session_arena_code(ada->session), CODE_CAPACITY);
    SimulatedClient *bea = join_as(simulation, "Bea", invited);
    const RoomManager *rooms = &simulation->server->rooms;
    const Room *room = rooms->items[rooms->count - 1];
    Key key = room->lobby->host_key;
    say(simulation, ada, "/set round-seconds 1");
    say(simulation, ada, "/set bots 0");
    say(simulation, ada, "/start");
    simulation_run(simulation, 7 * SECOND);
    assert_int_equal(bea->session->room->tally_count, 2);

    assert_true(moderation_forget(&simulation->server->moderation, &key, simulation->now));
    simulation_run(simulation, SECOND);
    assert_true(bea->session->room->own.host);
    assert_int_equal(bea->session->room->tally_count, 1);
    json_t *saved = lobby_to_json(room->lobby, true);
    char *text = json_dumps(saved, 0);
    assert_null(strstr(text, key_text(&key).text));
    assert_null(strstr(text, "Ada"));
    assert_non_null(strstr(text, "Bea"));
    free(text);
    json_decref(saved);
    simulation_destroy(simulation);
}

RUN_TESTS(cmocka_unit_test(a_newcomer_is_not_given_a_seat_that_is_kept),
          cmocka_unit_test(a_lobby_keeps_nothing_of_a_host_who_is_erased))
