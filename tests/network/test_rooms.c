// Rooms with a lobby and a host, standing rooms, and the list of them.
#include "replay/playback.h"
#include "replay/recording.h"
#include "support/talking.h"

enum { USUAL_LOBBY_BOTS = 3 };

static const Joiner HOSTING = {.options.hello = {.opens_private_arena = true, .wants_lobby = true}};

static Simulation *start(void) {
    Simulation *simulation =
        simulation_create(stock_space("torus"), (ServerSettings){.game.bots = 8, .seed = 3});
    Rotation *choices = &simulation->server->rooms.catalog.rotations[ROTATION_OF_CHOICES];
    rotation_add(choices, loaded_map_create(stock_space("klein"), "klein"));
    rotation_add(choices, loaded_map_create(stock_space("moebius"), "moebius"));
    return simulation;
}

static Joiner invited_by(const SimulatedClient *host) {
    Joiner joiner = {.link = {80 * MILLISECOND, 20 * MILLISECOND, 3}};
    memcpy(joiner.options.hello.code, session_arena_code(host->session), CODE_CAPACITY);
    return joiner;
}

static void run_until(Simulation *simulation, const Session *session, LobbyState state) {
    for (int second = 0; session->room->state != state; second++) {
        assert_at_most(second, 300);
        simulation_run(simulation, SECOND);
    }
}

TEST(a_match_waits_for_the_host_goes_to_its_wins_and_is_played_again) {
    Simulation *simulation = start();
    SimulatedClient *ada = join_as(simulation, "Ada", HOSTING);
    SimulatedClient *bea = join_as(simulation, "Bea", invited_by(ada));
    const Match *match = &bea->session->replica->match;
    const RoomDescription *room = bea->session->room;
    simulation_run(simulation, 20 * SECOND);
    assert_int_equal(match->round, 0);
    assert_int_equal(times_heard(ada, "Bea joined."), 1);
    say(simulation, bea, "/ready");
    assert_true(ada->session->room->people[1].ready && room->people[0].host && !room->own.host);

    static const char *const CHOICES[] = {"/set mode territory",
                                          "/set speed fast",
                                          "/set teams 2",
                                          "/set bots 2",
                                          "/set first-to 2",
                                          "/set round-seconds 10",
                                          "/set maps klein, Moebius"};
    for (int i = 0; i < COUNT_OF(CHOICES); i++) {
        say(simulation, ada, CHOICES[i]);
    }
    say(simulation, ada, "/start");
    simulation_run(simulation, 5 * SECOND);
    assert_true(match->playing && match->world.land && match->speed == SPEED_FAST &&
                match->options.teams == 2);
    assert_int_equal(match_headcount(match).present, 4);
    assert_true(key_equals(
        &bea->session->map_hash,
        &simulation->server->rooms.catalog.rotations[ROTATION_OF_CHOICES].maps[0]->hash));
    run_until(simulation, bea->session, LOBBY_FINISHED);
    assert_in_range(match->round, 2, 3);
    assert_true(room->tally[0].wins == 2 && room->tally[1].wins == 2 && room->tally[2].wins < 2);
    simulation_run(simulation, 20 * SECOND);
    assert_false(match->playing);

    say(simulation, ada, "/start");
    assert_int_equal(room->tally_count, 0);
    assert_false(room->own.ready);
    run_until(simulation, bea->session, LOBBY_FINISHED);
    assert_int_equal(bea->session->desyncs + bea->session->rejoins + ada->session->desyncs, 0);
    assert_at_most(20, bea->session->prediction.turns);
    assert_at_most(0.95 * bea->session->prediction.turns, bea->session->prediction.turns_on_cell);
    simulation_destroy(simulation);
}

TEST(a_change_between_rounds_keeps_the_tally_and_one_during_a_round_is_refused) {
    Simulation *simulation = start();
    SimulatedClient *ada = join_as(simulation, "Ada", HOSTING);
    const RoomDescription *room = ada->session->room;
    say(simulation, ada, "/set round-seconds 10");
    say(simulation, ada, "/start");
    simulation_run(simulation, 4 * SECOND);
    assert_answer(simulation, ada, "/set bots 1", "between rounds");
    simulation_run(simulation, 10 * SECOND);
    assert_int_equal(room->tally_count, 1 + USUAL_LOBBY_BOTS);
    assert_answer(simulation, ada, "/set bots 99", "from 0 to 23");
    assert_answer(simulation, ada, "/set maps ../../etc/passwd", "No map here");
    assert_answer(simulation, ada, "/set mode quest", "takes one of");
    assert_int_equal(room->state, LOBBY_PLAYING);
    say(simulation, ada, "/set bots 0");
    say(simulation, ada, "/set mode survival");
    assert_int_equal(room->state, LOBBY_WAITING);
    assert_int_equal(room->tally_count, 1 + USUAL_LOBBY_BOTS);
    assert_answer(simulation, ada, "/start", "takes two snakes");
    simulation_destroy(simulation);
}

TEST(only_the_host_has_the_hosts_rights_and_they_pass_on) {
    static const char *const HOSTS_OWN[] = {"/start", "/lobby", "/set bots 1", "/host Bea",
                                            "/kick Ada"};
    Simulation *simulation = start();
    SimulatedClient *ada = join_as(simulation, "Ada", HOSTING);
    Joiner friend = invited_by(ada);
    SimulatedClient *bea = join_as(simulation, "Bea", friend);
    SimulatedClient *cy = join_as(simulation, "Cy the Third", friend);
    KeyPair keys = key_pair_generate();
    friend.keys = &keys;
    SimulatedClient *pest = join_as(simulation, "Pest", friend);
    for (int i = 0; i < COUNT_OF(HOSTS_OWN); i++) {
        assert_answer(simulation, bea, HOSTS_OWN[i], "host can do that");
    }
    assert_int_equal(ada->session->room->state, LOBBY_WAITING);
    SimulatedClient *outsider = join_as(simulation, "Outsider", (Joiner){0});
    assert_answer(simulation, ada, "/kick Outsider", "Nobody here");
    assert_int_equal(outsider->session->state, SESSION_PLAYING);

    say(simulation, ada, "/kick pest too loud");
    assert_string_equal(pest->session->ending.text, "The host removed you from the room: too loud");
    assert_int_equal(join_as(simulation, "Pest 2", friend)->session->refusal, DISCONNECT_KICKED);
    say(simulation, ada, "/host Cy the Third");
    assert_answer(simulation, ada, "/start", "host can do that");
    simulation_leave(cy);
    simulation_run(simulation, SECOND);
    assert_true(ada->session->room->own.host);
    simulation_leave(ada);
    simulation_run(simulation, SECOND);
    assert_true(bea->session->room->own.host);
    simulation_destroy(simulation);
}

TEST(a_private_arena_without_a_lobby_plays_at_once) {
    Simulation *simulation = start();
    SimulatedClient *alone =
        join_as(simulation, "Alone", (Joiner){.options.hello.opens_private_arena = true});
    assert_true(alone->session->replica->match.playing);
    simulation_destroy(simulation);
}

TEST(a_lobby_plays_on_when_nobody_is_left_who_can_host_it) {
    Simulation *simulation = start();
    SimulatedClient *ada = join_as(simulation, "Ada", HOSTING);
    Joiner joiner = invited_by(ada);
    joiner.options.hello.bot = true;
    SimulatedClient *bot = join_as(simulation, "Bot", joiner);
    say(simulation, ada, "/set mode survival");
    simulation_leave(ada);
    simulation_run(simulation, 3 * SECOND);
    assert_true(bot->session->replica->match.playing);
    assert_int_equal(bot->session->replica->match.mode, MODE_SURVIVAL);
    assert_null(bot->session->room);
    simulation_destroy(simulation);
}

TEST(coming_back_does_not_reset_the_limit_on_announcements) {
    Simulation *simulation = start();
    SimulatedClient *ada = join_as(simulation, "Ada", (Joiner){0});
    KeyPair keys = key_pair_generate();
    for (int visit = 0; visit < 10; visit++) {
        simulation_leave(join_as(simulation, "Pest", (Joiner){.keys = &keys}));
    }
    assert_int_equal(times_heard(ada, "Pest"), 4);
    simulation_destroy(simulation);
}

TEST(the_list_has_standing_rooms_and_public_arenas_and_each_can_be_joined) {
    Simulation *simulation = start();
    Server *server = simulation->server;
    server->settings.game.seats = 2;
    server->settings.standing_rooms[server->settings.standing_room_count++] = (RoomTemplate){
        .name = "Light cycles",
        .settings = {.mode = MODE_TRAILS, .bots = 2, .seats = 6, .round_seconds = 60},
        .is_offered = true};
    rotation_add(&server->rooms.catalog.rotations[FIRST_ROOM_ROTATION],
                 loaded_map_create(stock_space("grid"), "grid"));
    join_as(simulation, "Hidden", HOSTING);
    join_as(simulation, "Ada", (Joiner){0});
    SimulatedClient *bea = join_as(simulation, "Bea", (Joiner){.options.hello.guests = 1});
    const RoomDescription *list =
        join_as(simulation, "Looker", (Joiner){.options = {.browsing = true, .lists_rooms = true}})
            ->session->room;
    assert_int_equal(list->listing_count, 3);
    assert_string_equal(list->listings[0].name, "Light cycles");
    assert_int_equal(list->listings[0].mode, MODE_TRAILS);
    assert_string_equal(list->listings[2].people, "Bea");
    assert_int_equal(
        join_as(simulation, "Cy", (Joiner){.options.hello.arena = list->listings[2].id})
            ->session->arena,
        bea->session->arena);
    assert_int_equal(join_as(simulation, "Di", (Joiner){.options.hello.room = "light CYCLES"})
                         ->session->replica->match.mode,
                     MODE_TRAILS);
    assert_int_equal(
        join_as(simulation, "Ed", (Joiner){.options.hello.room = "Absent"})->session->refusal,
        DISCONNECT_NO_ARENA);
    simulation_destroy(simulation);
}

static void record_snapshot(void *context, const Replica *replica, int seat) {
    recording_add_header(context, &replica->match);
    recording_add_snapshot(context, &replica->match, seat);
}

static void record_tick(void *context, const Replica *replica) {
    recording_add_frame(context, &replica->frame);
}

TEST(the_last_skin_shows_to_others_and_in_a_replay) {
    enum { SKIN = SKIN_COUNT - 1 };
    _Static_assert(SKIN > 12, "it is one that the first protocol could not carry");
    Simulation *simulation = start();
    Bytes replay = {0};
    SimulatedClient *early = join_as(simulation, "Early",
                                     (Joiner){.options = {.on_snapshot = record_snapshot,
                                                          .on_tick = record_tick,
                                                          .context = &replay}});
    int seat = join_as(simulation, "Ada", (Joiner){.options.hello.skin = SKIN})->session->seat;
    SimulatedClient *late = join_as(simulation, "Late", (Joiner){0});
    // One learns of it from a frame, and the other from a snapshot.
    assert_int_equal(early->session->replica->match.players[seat].profile.skin, SKIN);
    assert_int_equal(late->session->replica->match.players[seat].profile.skin, SKIN);
    simulation_leave(early);
    recording_add_end(&replay);
    Playback playback;
    assert_true(playback_open(&playback, &replay, &(Error){0}));
    assert_int_equal(playback.ending, REPLAY_WHOLE);
    playback_seek(&playback, playback.length);
    assert_int_equal(playback.replica.match.players[seat].profile.skin, SKIN);
    playback_free(&playback);
    simulation_destroy(simulation);
}

TEST(a_long_list_of_maps_is_told_whole) {
    Simulation *simulation = start();
    Rotation *choices = &simulation->server->rooms.catalog.rotations[ROTATION_OF_CHOICES];
    for (int i = 0; i < 20; i++) {
        Text id = text_of("a-map-with-a-long-name-%02d", i);
        rotation_add(choices, loaded_map_create(open_space(TOPOLOGY_PLANE, 16, 16, ""), id.text));
    }
    SimulatedClient *ada = join_as(simulation, "Ada", HOSTING);
    assert_answer(simulation, ada, "/maps", "klein, moebius");
    assert_at_most(2, ada->chat.count);
    for (int i = 0; i < 20; i++) {
        assert_int_equal(times_heard(ada, text_of("a-map-with-a-long-name-%02d", i).text), 1);
    }
    simulation_destroy(simulation);
}

TEST(a_new_mode_keeps_the_chosen_maps_that_fit_and_says_which_it_dropped) {
    Simulation *simulation = start();
    Rotation *rotations = simulation->server->rooms.catalog.rotations;
    rotation_add(&rotations[MODE_ARENA], loaded_map_create(stock_space("sphere"), "sphere"));
    SimulatedClient *ada = join_as(simulation, "Ada", HOSTING);
    const RoomMaps *maps = &ada->session->room->maps;
    assert_answer(simulation, ada, "/set maps nowhere", "No map here");
    say(simulation, ada, "/set mode survival");
    assert_int_equal(maps->count, rotations[MODE_SURVIVAL].count);
    assert_int_equal(times_heard(ada, "dropped"), 0);

    say(simulation, ada, "/set mode arena");
    say(simulation, ada, "/set maps moebius, sphere, klein");
    Text dropped = text_of("dropped: %s", maps->items[1].name);
    assert_answer(simulation, ada, "/set mode territory", dropped.text);
    assert_int_equal(maps->count, 2);
    assert_string_equal(maps->items[0].id, "moebius");
    assert_string_equal(maps->items[1].id, "klein");

    say(simulation, ada, "/set mode arena");
    say(simulation, ada, "/set maps sphere");
    assert_answer(simulation, ada, "/set mode trails", dropped.text);
    assert_string_equal(maps->items[0].id, rotations[MODE_TRAILS].maps[0]->id);
    simulation_destroy(simulation);
}

TEST(a_game_at_home_tells_the_network_of_the_map_that_its_host_has_changed_to) {
    Simulation *simulation = start();
    simulation->server->settings.one_room = true;
    SimulatedClient *ada = join_as(simulation, "Ada", (Joiner){.options.hello.wants_lobby = true});
    say(simulation, ada, "/set maps moebius");
    assert_string_equal(simulation->server->status.map, "Möbius strip");
    simulation_destroy(simulation);
}

RUN_TESTS(
    cmocka_unit_test(a_new_mode_keeps_the_chosen_maps_that_fit_and_says_which_it_dropped),
    cmocka_unit_test(a_game_at_home_tells_the_network_of_the_map_that_its_host_has_changed_to),
    cmocka_unit_test(a_match_waits_for_the_host_goes_to_its_wins_and_is_played_again),
    cmocka_unit_test(a_change_between_rounds_keeps_the_tally_and_one_during_a_round_is_refused),
    cmocka_unit_test(only_the_host_has_the_hosts_rights_and_they_pass_on),
    cmocka_unit_test(a_private_arena_without_a_lobby_plays_at_once),
    cmocka_unit_test(a_lobby_plays_on_when_nobody_is_left_who_can_host_it),
    cmocka_unit_test(coming_back_does_not_reset_the_limit_on_announcements),
    cmocka_unit_test(the_list_has_standing_rooms_and_public_arenas_and_each_can_be_joined),
    cmocka_unit_test(the_last_skin_shows_to_others_and_in_a_replay),
    cmocka_unit_test(a_long_list_of_maps_is_told_whole))
