// Whose seat, team and colour is whose, and how kept seats and empty rooms make way.
#include "fleet/drain.h"
#include "rules/pattern.h"
#include "support/talking.h"

#include <string.h>

static const Joiner HOSTING = {.options.hello = {.opens_private_arena = true, .wants_lobby = true}};

static Simulation *start(ServerSettings settings) {
    return simulation_create(stock_space("torus"), settings);
}

static Joiner invited_by(const SimulatedClient *host) {
    Joiner joiner = {0};
    memcpy(joiner.options.hello.code, session_arena_code(host->session), CODE_CAPACITY);
    return joiner;
}

static int kept_seats(const Simulation *simulation) {
    int count = 0;
    for (int i = 0; i < simulation->server->rooms.count; i++) {
        count += simulation->server->rooms.items[i]->kept_seat_count;
    }
    return count;
}

static void cut_off(Simulation *simulation, SimulatedClient *client) {
    int connected = simulation->server->clients.connected;
    client->link.loss_percent = 100;
    for (int second = 0; simulation->server->clients.connected == connected; second++) {
        assert_at_most(second, 35);
        simulation_run(simulation, SECOND);
    }
}

static void reconnect(Simulation *simulation, SimulatedClient *client) {
    client->link.loss_percent = 0;
    simulation_run(simulation, 6 * SECOND);
    assert_int_equal(client->session->state, SESSION_PLAYING);
}

static int team_of(const Simulation *simulation, const SimulatedClient *client) {
    return simulation_match(simulation)->world.teams[client->session->seat];
}

static const Profile *profile_of(const Simulation *simulation, const SimulatedClient *client) {
    return &simulation_match(simulation)->players[client->session->seat].profile;
}

TEST(a_player_who_is_cut_off_comes_back_to_their_own_seat_and_team) {
    Simulation *simulation = start((ServerSettings){.game.teams = 2});
    SimulatedClient *players[4];
    for (int i = 0; i < COUNT_OF(players); i++) {
        players[i] = join_as(simulation, text_of("Player %d", i + 2).text, (Joiner){0});
    }
    assert_int_equal(team_of(simulation, players[3]), 2);
    cut_off(simulation, players[3]);
    simulation_leave(players[0]);
    simulation_leave(players[2]);
    simulation_run(simulation, SECOND);
    reconnect(simulation, players[3]);
    assert_int_equal(team_of(simulation, players[3]), 2);
    assert_int_equal(players[3]->session->seat, 3);
    simulation_destroy(simulation);
}

TEST(a_host_is_host_again_while_their_seat_is_kept) {
    Simulation *simulation = start((ServerSettings){0});
    SimulatedClient *ada = join_as(simulation, "Ada", HOSTING);
    SimulatedClient *bea = join_as(simulation, "Bea", invited_by(ada));
    cut_off(simulation, ada);
    simulation_run(simulation, SECOND);
    assert_int_equal(times_heard(bea, "Bea is now the host."), 1);
    reconnect(simulation, ada);
    assert_true(ada->session->room->own.host);
    assert_int_equal(times_heard(bea, "Ada is now the host."), 1);
    simulation_destroy(simulation);
}

TEST(people_are_spread_over_the_teams_before_bots) {
    Simulation *simulation = start((ServerSettings){.game.teams = 2, .game.bots = 8});
    SimulatedClient *ada = join_as(simulation, "Ada", (Joiner){0});
    for (int visit = 0; visit < 8; visit++) {
        SimulatedClient *bea = join_as(simulation, text_of("Bea %d", visit + 2).text, (Joiner){0});
        assert_int_not_equal(team_of(simulation, bea), team_of(simulation, ada));
        const World *world = &simulation_match(simulation)->world;
        int on_first = 0;
        for (int seat = 0; seat < world->snake_capacity; seat++) {
            on_first +=
                simulation_match(simulation)->players[seat].present && world->teams[seat] == 1;
        }
        assert_int_equal(on_first, 4);
        simulation_leave(bea);
        simulation_run(simulation, 3 * SECOND);
    }
    simulation_destroy(simulation);
}

TEST(a_colour_goes_to_the_first_person_who_asks_and_no_two_snakes_look_alike) {
    enum { RED = 1 };
    static const int CROWDS[] = {8, 24};
    for (int i = 0; i < COUNT_OF(CROWDS); i++) {
        Simulation *simulation = start((ServerSettings){.game.bots = CROWDS[i]});
        const Joiner red = {.options.hello.colour = RED + 1};
        join_as(simulation, "Early", (Joiner){0});
        SimulatedClient *ada = join_as(simulation, "Ada", red);
        SimulatedClient *bea = join_as(simulation, "Bea", red);
        assert_int_equal(profile_of(simulation, ada)->colour, RED);
        assert_int_equal(profile_of(simulation, ada)->skin, 0);
        assert_int_not_equal(profile_of(simulation, bea)->colour, RED);
        const Match *match = simulation_match(simulation);
        assert_int_equal(match_headcount(match).present, CROWDS[i]);
        int wearers[COLOUR_COUNT][SKIN_COUNT] = {0};
        for (int seat = 0; seat < match->world.snake_capacity; seat++) {
            const Player *player = &match->players[seat];
            if (player->present) {
                assert_int_equal(wearers[player->profile.colour][player->profile.skin]++, 0);
                assert_true(CROWDS[i] > COLOUR_COUNT || player->profile.skin == 0);
            }
        }
        assert_int_equal(ada->session->desyncs, 0);
        simulation_destroy(simulation);
    }
}

TEST(a_key_keeps_one_seat) {
    Simulation *simulation = start((ServerSettings){0});
    KeyPair keys = key_pair_generate();
    Joiner host = HOSTING;
    host.keys = &keys;
    for (int i = 0; i < 3; i++) {
        cut_off(simulation, join_as(simulation, "Ada", host));
    }
    assert_int_equal(kept_seats(simulation), 1);
    assert_int_equal(simulation->server->rooms.count, 1);
    simulation_destroy(simulation);
}

TEST(the_oldest_kept_seat_makes_way_in_a_full_server_and_at_a_full_address) {
    static const ServerSettings LIMITS[] = {{.max_players = 2}, {.per_address.players = 2}};
    for (int i = 0; i < COUNT_OF(LIMITS); i++) {
        Simulation *simulation = start(LIMITS[i]);
        Joiner host = HOSTING;
        host.address = 70;
        SimulatedClient *ada = join_as(simulation, "Ada", host);
        SimulatedClient *bea = join_as(simulation, "Bea", host);
        cut_off(simulation, ada);
        cut_off(simulation, bea);
        assert_int_equal(join_as(simulation, "Cy", host)->session->state, SESSION_PLAYING);
        assert_int_equal(kept_seats(simulation), 1);
        reconnect(simulation, bea);
        assert_int_equal(join_as(simulation, "Di", host)->session->refusal, DISCONNECT_FULL);
        simulation_destroy(simulation);
    }
}

TEST(a_kept_seat_makes_way_in_a_full_private_room) {
    Simulation *simulation = start((ServerSettings){.game.seats = 2});
    SimulatedClient *ada = join_as(simulation, "Ada", HOSTING);
    cut_off(simulation, join_as(simulation, "Bea", invited_by(ada)));
    assert_int_equal(join_as(simulation, "Cy", invited_by(ada))->session->state, SESSION_PLAYING);
    assert_int_equal(kept_seats(simulation), 0);
    simulation_destroy(simulation);
}

TEST(a_ban_frees_a_kept_seat_and_its_room) {
    Simulation *simulation = start((ServerSettings){0});
    KeyPair keys = key_pair_generate();
    Joiner host = HOSTING;
    host.keys = &keys;
    cut_off(simulation, join_as(simulation, "Ada", host));
    Sanction ban = {.target = {.is_key = true, .key = keys.public}};
    assert_true(
        moderation_enforce(&simulation->server->moderation, SANCTION_BAN, &ban, simulation->now));
    simulation_run(simulation, SECOND);
    assert_int_equal(simulation->server->rooms.count, 0);
    simulation_destroy(simulation);
}

TEST(a_host_keeps_someone_out_who_comes_back_with_a_new_key) {
    Simulation *simulation = start((ServerSettings){0});
    SimulatedClient *ada = join_as(simulation, "Ada", HOSTING);
    Joiner far = invited_by(ada);
    Joiner near = far;
    far.address = 66;
    near.address = 1;
    join_as(simulation, "Pest", far);
    join_as(simulation, "Brother", near);
    say(simulation, ada, "/kick Pest");
    say(simulation, ada, "/kick Brother");
    assert_int_equal(join_as(simulation, "Angel", far)->session->refusal, DISCONNECT_KICKED);
    assert_int_equal(join_as(simulation, "Sister", near)->session->state, SESSION_PLAYING);
    simulation_destroy(simulation);
}

TEST(a_drain_waits_for_no_empty_room) {
    Simulation *simulation = start((ServerSettings){.game.round_seconds = 3600});
    SimulatedClient *ada = join_as(simulation, "Ada", HOSTING);
    say(simulation, ada, "/start");
    cut_off(simulation, ada);
    assert_true(simulation_match(simulation)->playing);
    drain_start(&simulation->server->fleet);
    simulation_run(simulation, SECOND);
    assert_true(server_is_idle(simulation->server));
    simulation_destroy(simulation);
}

TEST(a_drain_stops_a_round_that_outlasts_its_deadline) {
    Simulation *simulation =
        start((ServerSettings){.game.round_seconds = 3600, .drain_seconds = 10});
    SimulatedClient *ada = join_as(simulation, "Ada", (Joiner){0});
    drain_start(&simulation->server->fleet);
    simulation_run(simulation, 9 * SECOND);
    assert_int_equal(ada->session->state, SESSION_PLAYING);
    simulation_run(simulation, 2 * SECOND);
    assert_true(server_is_idle(simulation->server));
    assert_int_equal(store_rounds(simulation->state.store, MODE_ARENA, false), 1);
    simulation_destroy(simulation);
}

TEST(the_room_that_has_been_empty_longest_makes_way_for_a_new_one) {
    Simulation *simulation = start((ServerSettings){.max_private_rooms = 2});
    SimulatedClient *ada = join_as(simulation, "Ada", HOSTING);
    SimulatedClient *bea = join_as(simulation, "Bea", HOSTING);
    assert_int_equal(join_as(simulation, "Cy", HOSTING)->session->refusal, DISCONNECT_FULL);
    cut_off(simulation, ada);
    cut_off(simulation, bea);
    assert_int_equal(join_as(simulation, "Di", HOSTING)->session->state, SESSION_PLAYING);
    assert_int_equal(join_as(simulation, "Ed", invited_by(ada))->session->refusal,
                     DISCONNECT_NO_ARENA);
    reconnect(simulation, bea);
    simulation_destroy(simulation);
}

TEST(team_mates_share_a_colour_and_so_never_a_pattern) {
    Simulation *simulation = start((ServerSettings){0});
    SimulatedClient *ada = join_as(simulation, "Ada", HOSTING);
    say(simulation, ada, "/set bots 15");
    say(simulation, ada, "/set teams 2");
    say(simulation, ada, "/start");
    simulation_run(simulation, 4 * SECOND);
    join_as(simulation, "Bea", invited_by(ada));
    const Match *match = &ada->session->replica->match;
    assert_int_equal(match_headcount(match).present, 17);
    int wearers[MOST_TEAMS + 1][PATTERN_COUNT] = {0};
    for (int seat = 0; seat < match->world.snake_capacity; seat++) {
        if (match->players[seat].present) {
            int pattern = pattern_of(&match->players[seat].profile);
            assert_int_equal(wearers[match->world.teams[seat]][pattern]++, 0);
        }
    }
    assert_int_equal(profile_of(simulation, ada)->skin, 0);
    assert_int_equal(ada->session->desyncs, 0);
    simulation_destroy(simulation);
}

RUN_TESTS(cmocka_unit_test(team_mates_share_a_colour_and_so_never_a_pattern),
          cmocka_unit_test(a_drain_stops_a_round_that_outlasts_its_deadline),
          cmocka_unit_test(the_room_that_has_been_empty_longest_makes_way_for_a_new_one),
          cmocka_unit_test(a_player_who_is_cut_off_comes_back_to_their_own_seat_and_team),
          cmocka_unit_test(a_host_is_host_again_while_their_seat_is_kept),
          cmocka_unit_test(people_are_spread_over_the_teams_before_bots),
          cmocka_unit_test(a_colour_goes_to_the_first_person_who_asks_and_no_two_snakes_look_alike),
          cmocka_unit_test(a_key_keeps_one_seat),
          cmocka_unit_test(the_oldest_kept_seat_makes_way_in_a_full_server_and_at_a_full_address),
          cmocka_unit_test(a_kept_seat_makes_way_in_a_full_private_room),
          cmocka_unit_test(a_ban_frees_a_kept_seat_and_its_room),
          cmocka_unit_test(a_host_keeps_someone_out_who_comes_back_with_a_new_key),
          cmocka_unit_test(a_drain_waits_for_no_empty_room))
