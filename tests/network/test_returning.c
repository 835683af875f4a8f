// However a player loses their place, they come back to their room, seat, team and role.

#include "fleet/room_transfer.h"
#include "support/talking.h"

enum { FRIENDS = 3 };

static const char *const NAMES[FRIENDS] = {"Ada", "Bea", "Cy"};

typedef struct {
    int seat;
    int team;
    int colour;
    bool is_host;
} Place;

// Ada is the host of a lobby that has two teams and three bots.
typedef struct {
    Simulation *simulation;
    KeyPair keys[FRIENDS];
    SimulatedClient *friends[FRIENDS];
    Place places[FRIENDS];
} Evening;

static Place place_of(const Session *session) {
    assert_int_equal(session->state, SESSION_PLAYING);
    const Match *match = &session->replica->match;
    return (Place){.seat = session->seat,
                   .team = match->world.teams[session->seat],
                   .colour = match->players[session->seat].profile.colour,
                   .is_host = session->room->own.host};
}

static void begin_evening(Evening *evening) {
    Simulation *simulation =
        simulation_create(stock_space("torus"), (ServerSettings){.game.bots = 4});
    evening->simulation = simulation;
    Hello hello = {.opens_private_arena = true, .wants_lobby = true};
    for (int i = 0; i < FRIENDS; i++) {
        evening->keys[i] = key_pair_generate();
        evening->friends[i] =
            join_as(simulation, NAMES[i],
                    (Joiner){.options = {.hello = hello, .waits_for_restart = true},
                             .keys = &evening->keys[i]});
        hello = (Hello){0};
        memcpy(hello.code, session_arena_code(evening->friends[0]->session), CODE_CAPACITY);
    }
    say(simulation, evening->friends[0], "/set teams 2");
    // The teams are dealt as a round starts.
    say(simulation, evening->friends[0], "/start");
    simulation_run(simulation, 3 * SECOND);
    say(simulation, evening->friends[0], "/lobby");
    for (int i = 0; i < FRIENDS; i++) {
        evening->places[i] = place_of(evening->friends[i]->session);
        assert_int_not_equal(evening->places[i].team, 0);
    }
}

static void assert_all_are_in_their_places(Evening *evening) {
    assert_int_equal(evening->simulation->server->rooms.count, 1);
    for (int i = 0; i < FRIENDS; i++) {
        const Session *session = evening->friends[i]->session;
        Place place = place_of(session);
        assert_int_equal(place.seat, evening->places[i].seat);
        assert_int_equal(place.team, evening->places[i].team);
        assert_int_equal(place.colour, evening->places[i].colour);
        assert_int_equal(place.is_host, evening->places[i].is_host);
        assert_int_equal(session->room->people_count, FRIENDS);
        assert_int_equal(session->desyncs, 0);
    }
    assert_int_equal(match_headcount(simulation_match(evening->simulation)).present, 2 * FRIENDS);
}

// This is what a reload, a second tab and "Try again" do.
static void join_again(Evening *evening, int who) {
    Joiner joiner = {.options.hello = evening->friends[who]->session->options.hello,
                     .keys = &evening->keys[who]};
    evening->friends[who] = join_as(evening->simulation, NAMES[who], joiner);
}

TEST(a_second_tab_takes_the_seat_and_the_first_is_told_why_and_stays_out) {
    Evening evening;
    begin_evening(&evening);
    const Session *first = evening.friends[0]->session;
    join_again(&evening, 0);
    simulation_run(evening.simulation, 10 * SECOND);
    assert_int_equal(first->state, SESSION_ENDED);
    assert_non_null(strstr(first->ending.text, "another tab"));
    assert_all_are_in_their_places(&evening);
    assert_int_equal(times_heard(evening.friends[0], "You are back in your seat."), 1);
    simulation_destroy(evening.simulation);
}

TEST(a_host_who_tries_again_after_two_minutes_is_host_again_and_each_change_is_said) {
    Evening evening;
    begin_evening(&evening);
    SimulatedClient *bea = evening.friends[1];
    bea->chat.count = 0;
    evening.friends[0]->link.loss_percent = 100;
    simulation_run(evening.simulation, 120 * SECOND);
    assert_int_equal(evening.friends[0]->session->state, SESSION_ENDED);
    join_again(&evening, 0);
    assert_all_are_in_their_places(&evening);
    static const char *const NEWS[] = {"Ada is away. Their seat is kept.", "Bea is now the host.",
                                       "Ada is back.", "Ada is now the host."};
    assert_int_equal(bea->chat.count, COUNT_OF(NEWS));
    for (int i = 0; i < COUNT_OF(NEWS); i++) {
        assert_string_equal(bea->chat.lines[i].chat.text, NEWS[i]);
    }
    simulation_destroy(evening.simulation);
}

TEST(however_often_someone_reloads_they_are_never_left_away) {
    Evening evening;
    begin_evening(&evening);
    for (int reload = 0; reload < 8; reload++) {
        join_again(&evening, 2);
    }
    int times_away = times_heard(evening.friends[0], "Cy is away.");
    assert_in_range(times_away, 1, 4);
    assert_int_equal(times_heard(evening.friends[0], "Cy is back."), times_away);
    simulation_destroy(evening.simulation);
}

TEST(a_host_who_leaves_on_purpose_comes_back_as_a_guest) {
    Evening evening;
    begin_evening(&evening);
    Joiner again = {.options.hello = evening.friends[0]->session->options.hello,
                    .keys = &evening.keys[0]};
    simulation_leave(evening.friends[0]);
    simulation_run(evening.simulation, SECOND);
    assert_int_equal(times_heard(evening.friends[2], "Ada left."), 1);
    assert_int_equal(times_heard(evening.friends[2], "Bea is now the host."), 1);
    assert_false(join_as(evening.simulation, "Ada", again)->session->room->own.host);
    simulation_destroy(evening.simulation);
}

TEST(after_a_restart_everyone_has_their_place_whoever_comes_back_first) {
    for (int first = 0; first < FRIENDS; first++) {
        Evening evening;
        begin_evening(&evening);
        Simulation *simulation = evening.simulation;
        RoomManager *rooms = &simulation->server->rooms;
        Text code = text_of("%s", rooms->items[0]->code);
        json_t *saved = room_transfer_describe(rooms->items[0]);
        server_disconnect_all(simulation->server);
        simulation_run(simulation, SECOND);
        assert_int_equal(rooms->count, 0);
        assert_int_equal(times_heard(evening.friends[2], "Ada left."), 0);
        assert_int_equal(times_heard(evening.friends[2], "Bea is now the host."), 0);
        assert_non_null(room_transfer_open(rooms, code.text, saved, simulation->now));
        json_decref(saved);
        for (int i = 0; i < FRIENDS; i++) {
            evening.friends[i]->frozen = true;
        }
        for (int i = 0; i < FRIENDS; i++) {
            evening.friends[(first + i) % FRIENDS]->frozen = false;
            simulation_run(simulation, 5 * SECOND);
        }
        assert_all_are_in_their_places(&evening);
        assert_int_equal(times_heard(evening.friends[first], "The server has restarted."), 1);
        simulation_destroy(simulation);
    }
}

RUN_TESTS(cmocka_unit_test(a_second_tab_takes_the_seat_and_the_first_is_told_why_and_stays_out),
          cmocka_unit_test(
              a_host_who_tries_again_after_two_minutes_is_host_again_and_each_change_is_said),
          cmocka_unit_test(however_often_someone_reloads_they_are_never_left_away),
          cmocka_unit_test(a_host_who_leaves_on_purpose_comes_back_as_a_guest),
          cmocka_unit_test(after_a_restart_everyone_has_their_place_whoever_comes_back_first))
