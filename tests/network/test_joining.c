// Arenas, refusals, spectators, coming back, the map cache and chat.
#include "session/known_servers.h"
#include "session/typed_line.h"
#include "store/database.h"
#include "support/simulation.h"

#include <pthread.h>
#include <unistd.h>

static Simulation *start(ServerSettings settings) {
    return simulation_create(stock_space("torus"), settings);
}

static SimulatedClient *join(Simulation *simulation, Joiner joiner) {
    SimulatedClient *client = simulation_join(simulation, joiner);
    simulation_run(simulation, 500 * MILLISECOND);
    return client;
}

static SimulatedClient *enter(Simulation *simulation, Joiner joiner) {
    SimulatedClient *client = join(simulation, joiner);
    assert_string_equal(client->session->ending.text, "");
    assert_int_equal(client->session->state, SESSION_PLAYING);
    return client;
}

static void assert_ended(const SimulatedClient *client, const char *words) {
    assert_int_equal(client->session->state, SESSION_ENDED);
    if (!strstr(client->session->ending.text, words)) {
        fail_msg("\"%s\" does not say \"%s\"", client->session->ending.text, words);
    }
}

static int players_seen_by(const SimulatedClient *client, bool bots) {
    const Match *match = &client->session->replica->match;
    int count = 0;
    for (int seat = 0; seat < match->world.snake_capacity; seat++) {
        count += match->players[seat].present && match->players[seat].profile.bot == bots;
    }
    return count;
}

static const Tally *tally_of(const SimulatedClient *client) {
    return &client->session->replica->match.players[client->session->seat].tally;
}

TEST(arenas_open_and_close_and_bots_give_up_their_seats) {
    Simulation *simulation = start((ServerSettings){.game.bots = 3, .game.seats = 3});
    for (int i = 0; i < 4; i++) {
        SimulatedClient *client = enter(simulation, (Joiner){0});
        assert_int_equal(players_seen_by(client, false), i % 3 + 1);
        assert_int_equal(players_seen_by(client, true), 2 - i % 3);
    }
    assert_int_equal(simulation->server->rooms.count, 2);
    simulation_leave(&simulation->clients[3]);
    simulation_leave(&simulation->clients[1]);
    simulation_run(simulation, SECOND);
    assert_int_equal(simulation->server->rooms.count, 1);
    assert_int_equal(players_seen_by(&simulation->clients[0], true), 1);
    simulation_destroy(simulation);
}

TEST(only_those_with_the_code_reach_a_private_arena) {
    Simulation *simulation = start((ServerSettings){.game.seats = 2});
    SimulatedClient *host = enter(simulation, (Joiner){{{.opens_private_arena = true}}});
    assert_int_equal(players_seen_by(enter(simulation, (Joiner){{{.spectator = true}}}), false), 0);
    assert_int_equal(players_seen_by(enter(simulation, (Joiner){0}), false), 1);
    const char *code = session_arena_code(host->session);
    Joiner friend = {0};
    snprintf(friend.options.hello.code, CODE_CAPACITY, " %c%.2s-%.3s", code[0] | 0x20, code + 1,
             code + 3);
    assert_int_equal(players_seen_by(enter(simulation, friend), false), 2);
    assert_ended(join(simulation, friend), "That room is full");
    friend.options.hello.spectator = true;
    SimulatedClient *spectator = enter(simulation, friend);
    assert_int_equal(spectator->session->seat, SNAKE_NONE);
    assert_int_equal(players_seen_by(spectator, false), 2);
    assert_ended(join(simulation, (Joiner){{{.code = "AAAAAA"}}}), "No room has that code");
    assert_ended(join(simulation, (Joiner){{{.code = "-"}}}), "No room has that code");
    simulation_destroy(simulation);
}

TEST(every_refusal_is_a_sentence) {
    Simulation *simulation =
        start((ServerSettings){.password = "open sesame", .max_players = 3, .per_address = {2}});
    Joiner good = {{{.password = "open sesame"}}, .address = 70};
    assert_ended(join(simulation, (Joiner){0}), "needs a password");
    assert_ended(join(simulation, (Joiner){{{.password = "open barley"}}}),
                 "not this server's password");
    assert_ended(join(simulation, (Joiner){{{.version = 99}}}), "server is too old");
    enter(simulation, good);
    enter(simulation, good);
    assert_ended(join(simulation, good), "allows 2 players from one address");
    good.address = 0;
    enter(simulation, good);
    assert_ended(join(simulation, good), "server is full");
    SimulatedClient *unheard = join(simulation, (Joiner){.link = {.loss_percent = 100}});
    simulation_run(simulation, 6 * SECOND);
    assert_ended(unheard, "did not answer");
    simulation_destroy(simulation);
}

TEST(a_game_that_stalls_at_any_moment_of_joining_still_joins_once) {
    for (int before = 0; before < 300; before += 20) {
        Simulation *simulation = start((ServerSettings){0});
        SimulatedClient *client =
            simulation_join(simulation, (Joiner){.link = {100 * MILLISECOND}});
        simulation_run(simulation, before * MILLISECOND);
        client->frozen = true;
        simulation_run(simulation, 8 * SECOND);
        client->frozen = false;
        simulation_run(simulation, 8 * SECOND);
        assert_int_equal(client->session->state, SESSION_PLAYING);
        assert_int_equal(match_headcount(simulation_match(simulation)).people_present, 1);
        simulation_destroy(simulation);
    }
}

TEST(a_player_gets_the_colour_that_they_ask_for_if_there_is_one) {
    static const int ASKED[] = {COLOUR_COUNT, 0, COLOUR_COUNT + 1};
    static const int GIVEN[] = {COLOUR_COUNT - 1, 0, 1};
    Simulation *simulation = start((ServerSettings){0});
    for (int i = 0; i < COUNT_OF(ASKED); i++) {
        const Session *session = enter(simulation, (Joiner){{{.colour = ASKED[i]}}})->session;
        assert_int_equal(session->replica->match.players[session->seat].profile.colour, GIVEN[i]);
    }
    simulation_destroy(simulation);
}

TEST(a_name_stays_with_its_first_key) {
    Simulation *simulation = start((ServerSettings){0});
    KeyPair keys = key_pair_generate();
    simulation_leave(enter(simulation, (Joiner){{{.name = "Zoë"}}, .keys = &keys}));
    assert_ended(join(simulation, (Joiner){{{.name = "Z0E"}}}), "Someone else here has the name");
    assert_ended(join(simulation, (Joiner){{{.name = "zoe", .bot = true}}}), "Someone else");
    assert_ended(join(simulation, (Joiner){{{.name = "\x1B[2J"}}}), "printable");
    enter(simulation, (Joiner){{{.name = " zoë "}}, .keys = &keys});
    simulation_destroy(simulation);
}

TEST(a_player_who_is_cut_off_comes_back_to_their_seat_and_score) {
    Simulation *simulation = start((ServerSettings){.game.bots = 2, .max_players = 1});
    SimulatedClient *client =
        enter(simulation, (Joiner){{{.opens_private_arena = true}}, {40 * MILLISECOND}});
    simulation_run(simulation, 15 * SECOND);
    int score = tally_of(client)->score;
    assert_at_most(5, score);
    client->link.loss_percent = 100;
    simulation_run(simulation, 29 * SECOND);
    client->link.loss_percent = 0;
    simulation_run(simulation, 4 * SECOND);
    assert_int_equal(client->session->state, SESSION_PLAYING);
    assert_at_most(score, tally_of(client)->score);
    assert_int_equal(players_seen_by(client, false), 1);
    assert_int_equal(simulation->server->rooms.opened, 1);
    int turns = client->session->prediction.turns_on_cell;
    simulation_run(simulation, 5 * SECOND);
    assert_at_most(turns + 1, client->session->prediction.turns_on_cell);

    client->link.loss_percent = 100;
    simulation_run(simulation, 70 * SECOND);
    assert_ended(client, "did not come back");
    assert_int_equal(simulation->server->rooms.count, 0);
    simulation_destroy(simulation);
}

TEST(two_games_can_share_one_identity) {
    Simulation *simulation = start((ServerSettings){0});
    KeyPair keys = key_pair_generate();
    SimulatedClient *first = enter(simulation, (Joiner){{{.name = "Twin"}}, .keys = &keys});
    enter(simulation, (Joiner){{{.name = "Twin"}}, .keys = &keys});
    assert_int_equal(players_seen_by(first, false), 2);
    assert_int_equal(first->session->rejoins, 0);
    simulation_destroy(simulation);
}

TEST(a_cached_map_is_not_sent_again_unless_it_is_damaged) {
    Simulation *simulation = start((ServerSettings){0});
    Path cache = path_of("%s/snakefold-test-XXXXXX", P_tmpdir);
    assert_non_null(mkdtemp(cache.text));
    Path file = path_of(
        "%s/%s.map", cache.text,
        key_text(&simulation->server->rooms.catalog.rotations[MODE_ARENA].maps[0]->hash).text);
    for (int session_id = 0; session_id < 4; session_id++) {
        Error error;
        assert_true(session_id != 2 || file_append(file.text, ".", 1, &error));
        enter(simulation, (Joiner){{.map_cache = cache.text}});
        assert_int_equal(simulation->server->clients.items[session_id].was_sent_map,
                         session_id % 2 == 0);
    }
    assert_int_equal(unlink(file.text) + rmdir(cache.text), 0);
    simulation_destroy(simulation);
}

TEST(a_changed_server_key_is_explained_before_the_client_says_who_it_is) {
    Path file = path_of("%s/snakefold-test-XXXXXX", P_tmpdir);
    close(mkstemp(file.text));
    // A power cut can leave zeros in a file, and they must not hide the lines after them.
    assert_true(file_append(file.text, "\0\0\0", 3, &(Error){0}));
    KnownServers known;
    known_servers_init(&known, file.text, "Example.test", 99);
    Joiner joiner = {.check = known_servers_check(&known)};
    Simulation *first = start((ServerSettings){0});
    Simulation *second = start((ServerSettings){0});
    enter(first, joiner);
    enter(first, joiner);
    assert_ended(join(second, joiner), "The key of example.test:99 has changed");
    assert_int_equal(second->server->clients.welcomed, 0);
    known.has_trusted = true;
    known.trusted = second->state.keys.public;
    assert_ended(join(first, joiner), "does not have the key that you gave");
    enter(second, joiner);
    known.has_trusted = false;
    enter(second, joiner);
    assert_ended(join(first, joiner), key_text(&first->state.keys.public).text);
    simulation_destroy(first);
    simulation_destroy(second);
    unlink(file.text);
}

static void say(Simulation *simulation, SimulatedClient *client, const char *text) {
    assert_true(session_say(client->session, text));
    simulation_run(simulation, 50 * MILLISECOND);
}

static int spoken_lines(const ChatLog *log) {
    int count = 0;
    for (int i = 0; i < log->count; i++) {
        count += log->lines[i].chat.speaker != 0;
    }
    return count;
}

TEST(chat_stays_in_its_arena_and_its_limit_survives_reconnecting) {
    Simulation *simulation = start((ServerSettings){0});
    KeyPair keys = key_pair_generate();
    SimulatedClient *listener = enter(simulation, (Joiner){0});
    SimulatedClient *elsewhere = enter(simulation, (Joiner){{{.opens_private_arena = true}}});
    SimulatedClient *talker =
        enter(simulation, (Joiner){{{.name = "Talker"}}, .keys = &keys, .address = 77});
    for (int line = 0; line < 6; line++) {
        say(simulation, talker, "100%s \x1B[2J 你好");
    }
    assert_int_equal(spoken_lines(&listener->chat), 4);
    assert_string_equal(listener->chat.lines[1].chat.name, "Talker");
    assert_string_equal(listener->chat.lines[1].chat.text, "100%s \xEF\xBF\xBD[2J 你好");
    assert_non_null(strstr(talker->chat.lines[5].chat.text, "too fast"));
    simulation_leave(talker);
    say(simulation, enter(simulation, (Joiner){.keys = &keys}), "from a new address");
    assert_int_equal(spoken_lines(&listener->chat), 4);
    for (int key = 0; key < 3; key++) {
        talker = enter(simulation, (Joiner){.address = 77});
        for (int line = 0; line < 4; line++) {
            say(simulation, talker, "with a new key");
        }
    }
    assert_in_range(spoken_lines(&listener->chat), 8, 11);
    assert_int_equal(elsewhere->chat.count, 0);
    simulation_destroy(simulation);
}

TEST(a_mute_survives_a_change_of_name) {
    Simulation *simulation = start((ServerSettings){0});
    KeyPair keys = key_pair_generate();
    SimulatedClient *listener = enter(simulation, (Joiner){0});
    ChatLog *log = &listener->chat;
    say(simulation, enter(simulation, (Joiner){{{.name = "Pest"}}, .keys = &keys}), "one");
    typed_line_submit(listener->session, log, "/mute pest", simulation->now);
    SimulatedClient *renamed = enter(simulation, (Joiner){{{.name = "Angel"}}, .keys = &keys});
    say(simulation, renamed, "two");
    assert_int_equal(spoken_lines(log), 0);
    assert_string_equal(log->lines[1].chat.text, "Pest is muted.");
    typed_line_submit(listener->session, log, "/unmute", simulation->now);
    say(simulation, renamed, "three");
    assert_string_equal(log->lines[log->count - 1].chat.text, "three");
    simulation_destroy(simulation);
}

TEST(a_game_restarted_after_a_crash_gets_its_seat_and_score) {
    Simulation *simulation = start((ServerSettings){.max_players = 1});
    KeyPair keys = key_pair_generate();
    SimulatedClient *crashed = enter(simulation, (Joiner){.keys = &keys});
    simulation_run(simulation, 15 * SECOND);
    int score = tally_of(crashed)->score;
    assert_at_most(5, score);
    crashed->frozen = true;
    simulation_run(simulation, 700 * MILLISECOND);
    SimulatedClient *restarted = enter(simulation, (Joiner){.keys = &keys});
    assert_at_most(score, tally_of(restarted)->score);
    assert_int_equal(players_seen_by(restarted, false), 1);
    simulation_destroy(simulation);
}

TEST(a_solo_server_lets_a_new_key_use_an_old_name) {
    Simulation *simulation = start((ServerSettings){.solo = true});
    simulation_leave(enter(simulation, (Joiner){{{.name = "Ada"}}}));
    enter(simulation, (Joiner){{{.name = "Ada"}}});
    simulation_destroy(simulation);
}

TEST(two_who_ask_for_one_name_at_once_do_not_both_get_it) {
    Simulation *simulation = start((ServerSettings){0});
    SimulatedClient *first = simulation_join(simulation, (Joiner){.options.hello.name = "Ada"});
    SimulatedClient *second = join(simulation, (Joiner){.options.hello.name = "ADA"});
    assert_int_equal(first->session->state, SESSION_PLAYING);
    assert_ended(second, "Someone else here has the name");
    assert_int_equal(simulation->server->clients.counters.joins, 1);
    simulation_destroy(simulation);
}

static int wait_for_lock(void *lock) {
    pthread_mutex_lock(lock);
    pthread_mutex_unlock(lock);
    return 0;
}

TEST(a_name_that_is_not_looked_up_in_two_seconds_gives_way_to_a_guests) {
    Simulation *simulation = start((ServerSettings){0});
    pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    Database *hanging = database_open(":memory:", &(Error){0});
    sqlite3_progress_handler(hanging->sqlite, 1, wait_for_lock, &lock);
    // The simulated clock waits only for the simulation's own store.
    Store *slow = store_start(hanging, NULL);
    simulation->server->store = slow;
    const Session *session = simulation_join(simulation, (Joiner){{{.name = "Ada"}}})->session;
    simulation_run(simulation, 1900 * MILLISECOND);
    assert_int_equal(simulation->server->clients.welcomed, 0);
    simulation_run(simulation, SECOND);
    assert_int_equal(session->state, SESSION_PLAYING);
    assert_memory_equal(simulation_match(simulation)->players[session->seat].profile.name, "Guest ",
                        strlen("Guest "));
    pthread_mutex_unlock(&lock);
    simulation->server->store = simulation->state.store;
    assert_true(store_stop(slow));
    simulation_destroy(simulation);
}

TEST(a_game_that_stalls_while_it_loads_rejoins) {
    Simulation *simulation = start((ServerSettings){0});
    SimulatedClient *client = simulation_join(simulation, (Joiner){0});
    while (client->session->state == SESSION_CONNECTING) {
        simulation_run(simulation, MILLISECOND);
    }
    client->frozen = true;
    simulation_run(simulation, 40 * SECOND);
    client->frozen = false;
    simulation_run(simulation, 10 * SECOND);
    assert_int_equal(client->session->state, SESSION_PLAYING);
    assert_int_equal(client->session->rejoins, 1);
    simulation_destroy(simulation);
}

TEST(a_game_waits_out_a_drain_and_a_restart_and_a_bot_does_not) {
    Simulation *simulation = start((ServerSettings){0});
    Joiner patient = {.options.waits_for_restart = true};
    SimulatedClient *game = enter(simulation, patient);
    SimulatedClient *bot = enter(simulation, (Joiner){0});
    simulation->server->clients.draining = true;
    server_disconnect_all(simulation->server);
    simulation_run(simulation, SECOND * 3 * REJOIN_SECONDS);
    assert_ended(bot, "has been stopped");
    assert_ended(join(simulation, patient), "about to stop");
    assert_true(game->session->awaits_restart);
    assert_in_range(simulation->server->clients.counters.disconnects[DISCONNECT_STOPPING], 20, 40);
    simulation->server->clients.draining = false;
    simulation_run(simulation, 5 * SECOND);
    assert_int_equal(game->session->state, SESSION_PLAYING);
    simulation_destroy(simulation);
}

RUN_TESTS(cmocka_unit_test(a_name_that_is_not_looked_up_in_two_seconds_gives_way_to_a_guests),
          cmocka_unit_test(two_who_ask_for_one_name_at_once_do_not_both_get_it),
          cmocka_unit_test(a_game_that_stalls_while_it_loads_rejoins),
          cmocka_unit_test(a_game_waits_out_a_drain_and_a_restart_and_a_bot_does_not),
          cmocka_unit_test(arenas_open_and_close_and_bots_give_up_their_seats),
          cmocka_unit_test(only_those_with_the_code_reach_a_private_arena),
          cmocka_unit_test(every_refusal_is_a_sentence),
          cmocka_unit_test(a_game_that_stalls_at_any_moment_of_joining_still_joins_once),
          cmocka_unit_test(a_player_gets_the_colour_that_they_ask_for_if_there_is_one),
          cmocka_unit_test(a_name_stays_with_its_first_key),
          cmocka_unit_test(a_player_who_is_cut_off_comes_back_to_their_seat_and_score),
          cmocka_unit_test(two_games_can_share_one_identity),
          cmocka_unit_test(a_cached_map_is_not_sent_again_unless_it_is_damaged),
          cmocka_unit_test(a_changed_server_key_is_explained_before_the_client_says_who_it_is),
          cmocka_unit_test(chat_stays_in_its_arena_and_its_limit_survives_reconnecting),
          cmocka_unit_test(a_mute_survives_a_change_of_name),
          cmocka_unit_test(a_game_restarted_after_a_crash_gets_its_seat_and_score),
          cmocka_unit_test(a_solo_server_lets_a_new_key_use_an_old_name))
