// Local and remote connections on their real threads, under an owner who is slow to poll.
#include "app_support/home.h"
#include "app_support/remote_server.h"
#include "connection/connection.h"
#include "session/session_state.h"

// Longer than either end of a UDP connection bears silence.
#define SLOW_FRAME (9 * SECOND)

static Session *play_until(Connection *connection, Tick tick) {
    const Session *session = NULL;
    while (!session || session->state != SESSION_PLAYING ||
           session->replica->match.world.tick < tick) {
        clock_sleep_roughly_until(clock_now() + 5 * MILLISECOND);
        connection_update(connection, clock_now());
        assert_string_equal(connection->ending.text, "");
        session = connection->session;
    }
    return connection->session;
}

TEST(a_slow_frame_costs_neither_a_local_nor_a_remote_connection) {
    assert_true(keys_start(&(Error){0}));
    RemoteServer remote = {0};
    remote_server_start(&remote, server_settings_defaults());
    KeyPair keys = key_pair_generate();
    LocalServers locals = {0};
    PlayRequest requests[] = {{.hello.name = "Ada", .room.bots = 4}, {.hello.name = "Ada"}};
    snprintf(requests[1].server.text, SERVER_TEXT_CAPACITY, "%s",
             address_text(remote.address).text);
    Connection *connections[2];
    Tick before[2];
    for (int i = 0; i < 2; i++) {
        connections[i] = connection_begin(&requests[i], &keys, &locals, (SessionOptions){0});
        before[i] = play_until(connections[i], 1)->replica->match.world.tick;
    }
    clock_sleep_roughly_until(clock_now() + SLOW_FRAME);
    for (int i = 0; i < 2; i++) {
        const Session *session =
            play_until(connections[i], before[i] + SLOW_FRAME / TICK_NANOS + 8);
        assert_int_equal(session->rejoins, 0);
        assert_int_equal(session->desyncs, 0);
        connection_end(connections[i]);
    }
    local_servers_finish(&locals);
    remote_server_stop(&remote);
}

TEST(a_local_game_finds_what_the_last_one_saved) {
    assert_true(keys_start(&(Error){0}));
    KeyPair keys = key_pair_generate();
    LocalServers locals = {0};
    PlayRequest request = {.hello.name = "Ada", .room.bots = 2};
    Connection *game = connection_begin(&request, &keys, &locals, (SessionOptions){0});
    play_until(game, 8);
    connection_end(game);
    // One that is given up before it has started must not hold up the next.
    connection_end(connection_begin(&request, &keys, &locals, (SessionOptions){0}));
    game = connection_begin(&request, &keys, &locals, (SessionOptions){0});
    Session *session = play_until(game, 1);
    session_ask_for_record(session);
    while (session->records == 0) {
        play_until(game, 1);
    }
    static const char ONE_ROUND[] = "\"rounds\":1,";
    assert_non_null(
        memmem(session->record.data, session->record.size, ONE_ROUND, strlen(ONE_ROUND)));
    connection_end(game);
    local_servers_finish(&locals);
}

TEST(a_local_game_that_cannot_start_says_why) {
    KeyPair keys = key_pair_generate();
    LocalServers locals = {0};
    Connection *game = connection_begin(&(PlayRequest){.hello.name = "Ada", .map = {"absent"}},
                                        &keys, &locals, (SessionOptions){0});
    Error error;
    assert_false(connection_await_server(game, &error));
    assert_non_null(strstr(error.text, "absent"));
    connection_end(game);
    local_servers_finish(&locals);
}

TEST(a_session_that_ends_leaves_its_local_server) {
    assert_true(keys_start(&(Error){0}));
    KeyPair keys = key_pair_generate();
    LocalServers locals = {0};
    PlayRequest request = {.hello.name = "Ada", .hello.guests = 1};
    Connection *first = connection_begin(&request, &keys, &locals, (SessionOptions){0});
    Session *session = play_until(first, 1);
    Connection *guest = connection_begin_guest(&(PlayRequest){.hello.name = "Ada 2", .guest = 1},
                                               first, (SessionOptions){0});
    const Player *player = &play_until(guest, 1)->replica->match.players[session->seat];
    assert_string_equal(player->profile.name, "Ada");
    session_end(session, "It has ended.");
    while (player->present && !player->profile.bot) {
        player = &play_until(guest, 1)->replica->match.players[session->seat];
        assert_true(guest->session->replica->match.world.tick < 20 * SECOND / TICK_NANOS);
    }
    connection_end(guest);
    connection_end(first);
    local_servers_finish(&locals);
}

TEST(a_guest_with_no_connection_to_the_local_game_is_told_so) {
    assert_true(keys_start(&(Error){0}));
    KeyPair keys = key_pair_generate();
    LocalServers locals = {0};
    Connection *first =
        connection_begin(&(PlayRequest){.hello.name = "Ada"}, &keys, &locals, (SessionOptions){0});
    Connection *guest = connection_begin_guest(&(PlayRequest){.hello.name = "Ada 2", .guest = 1},
                                               first, (SessionOptions){0});
    Error error;
    assert_false(connection_await_server(guest, &error));
    assert_non_null(strstr(error.text, "cannot join again"));
    connection_end(guest);
    connection_end(first);
    local_servers_finish(&locals);
}

RUN_TESTS(TEST_AT_HOME(a_session_that_ends_leaves_its_local_server),
          TEST_AT_HOME(a_guest_with_no_connection_to_the_local_game_is_told_so),
          TEST_AT_HOME(a_slow_frame_costs_neither_a_local_nor_a_remote_connection),
          TEST_AT_HOME(a_local_game_finds_what_the_last_one_saved),
          TEST_AT_HOME(a_local_game_that_cannot_start_says_why))
