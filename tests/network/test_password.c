// A server's password, and those who pose as the server or as a player to get it.
#include "support/simulation.h"

static const char PASSWORD[] = "open sesame";

// This is one end of a connection, whose messages the test chooses.
typedef struct {
    Transport *transport;
    Key handshake_hash;
    int connections;
    // These are all that has come, and the latest message.
    Bytes heard;
    Message last;
} End;

static void listen_at(End *end, Nanos now) {
    for (PeerEvent event; end->transport->poll(end->transport, now, &event);) {
        if (event.type == PEER_CONNECTED) {
            end->handshake_hash = event.handshake_hash;
            end->connections++;
        } else if (event.type == PEER_MESSAGE) {
            bytes_append(&end->heard, event.payload.data, event.payload.size);
            assert_true(message_decode(event.payload.data, event.payload.size, &end->last));
        }
    }
}

static void say(const End *end, Message message) {
    Bytes bytes = {0};
    message_encode(&message, &bytes);
    transport_send(end->transport, 0, true, &bytes);
    bytes_free(&bytes);
}

// Someone stands between a player who knows the password and the true server.
typedef struct {
    Simulation *simulation;
    Network *false_network;
    LinkQuality link;
    Session *player;
    End to_player;
    End to_server;
} Scene;

static void run(Scene *scene, Nanos duration) {
    for (Nanos passed = 0; passed < duration; passed += TICK_NANOS) {
        simulation_run(scene->simulation, TICK_NANOS);
        Nanos now = scene->simulation->now;
        session_update(scene->player, now);
        listen_at(&scene->to_player, now);
        listen_at(&scene->to_server, now);
    }
}

static void start(Scene *scene) {
    ServerSettings settings = {0};
    SessionOptions options = {.hello.name = "Ada"};
    memcpy(settings.password, PASSWORD, sizeof PASSWORD);
    memcpy(options.hello.password, PASSWORD, sizeof PASSWORD);
    *scene = (Scene){.simulation = simulation_create(stock_space("torus"), settings),
                     .false_network = network_create(1, 1)};
    KeyPair impostor = key_pair_generate();
    KeyPair player = key_pair_generate();
    scene->to_player.transport =
        secure_transport_for_server(network_add_server(scene->false_network), &impostor);
    scene->to_server.transport = secure_transport_for_client(
        network_add_client(scene->simulation->network, &scene->link, 1), &impostor, (KeyCheck){0});
    scene->to_server.transport->connect(scene->to_server.transport);
    scene->player = session_create(
        secure_transport_for_client(network_add_client(scene->false_network, &scene->link, 2),
                                    &player, (KeyCheck){0}),
        &options, scene->simulation->now);
    run(scene, SECOND);
    assert_int_equal(scene->to_player.last.type, MESSAGE_HELLO);
}

static void finish(Scene *scene) {
    const Bytes *heard = &scene->to_player.heard;
    assert_null(memmem(heard->data, heard->size, PASSWORD, strlen(PASSWORD)));
    session_destroy(scene->player);
    End *ends[] = {&scene->to_player, &scene->to_server};
    for (int i = 0; i < COUNT_OF(ends); i++) {
        ends[i]->transport->destroy(ends[i]->transport);
        bytes_free(&ends[i]->heard);
    }
    network_destroy(scene->false_network);
    simulation_destroy(scene->simulation);
}

static void assert_server_refused(const Scene *scene) {
    assert_int_equal(scene->to_server.last.type, MESSAGE_DISCONNECT);
    assert_int_equal(scene->to_server.last.disconnect.notice.code, NOTICE_PASSWORD_WRONG);
    assert_int_equal(scene->simulation->server->clients.welcomed, 0);
}

static Cpace guess_as_server(Scene *scene, const char *guess) {
    Cpace cpace;
    cpace_start(&cpace, false, guess, &scene->to_player.handshake_hash);
    assert_true(cpace_take_share(&cpace, scene->to_player.last.hello.password_share));
    Message answer = {.type = MESSAGE_PASSWORD_ANSWER};
    memcpy(answer.password.share, cpace.share.bytes, KEY_BYTES);
    memcpy(answer.password.proof, cpace.proof.bytes, KEY_BYTES);
    say(&scene->to_player, answer);
    run(scene, SECOND);
    return cpace;
}

TEST(a_game_proves_the_password_only_to_a_server_that_has_proved_it) {
    Scene scene;
    start(&scene);
    Cpace right = guess_as_server(&scene, PASSWORD);
    assert_true(cpace_accepts(&right, scene.to_player.last.password.proof));
    finish(&scene);

    start(&scene);
    guess_as_server(&scene, "open barley");
    assert_int_equal(scene.to_player.last.type, MESSAGE_PASSWORD_PROOF);
    assert_memory_equal(scene.to_player.last.password.proof, &(Key){0}, KEY_BYTES);
    assert_int_equal(scene.player->refusal, DISCONNECT_PASSWORD);
    // Another connection would give the impostor another guess.
    run(&scene, 10 * SECOND);
    assert_int_equal(scene.to_player.connections, 1);
    finish(&scene);
}

TEST(an_exchange_cannot_be_passed_on_to_the_true_server) {
    Scene scene;
    start(&scene);
    say(&scene.to_server, scene.to_player.last);
    run(&scene, SECOND);
    assert_int_equal(scene.to_server.last.type, MESSAGE_PASSWORD_ANSWER);
    say(&scene.to_player, scene.to_server.last);
    run(&scene, SECOND);
    assert_int_equal(scene.player->refusal, DISCONNECT_PASSWORD);
    say(&scene.to_server, scene.to_player.last);
    run(&scene, SECOND);
    assert_server_refused(&scene);
    finish(&scene);
}

TEST(a_stranger_gains_nothing_by_skipping_the_proof_or_sending_back_the_servers_own) {
    Scene scene;
    start(&scene);
    say(&scene.to_server, scene.to_player.last);
    say(&scene.to_server, (Message){.type = MESSAGE_WANT_SNAPSHOT});
    run(&scene, SECOND);
    assert_int_equal(scene.to_server.last.type, MESSAGE_PASSWORD_ANSWER);
    assert_int_equal(scene.simulation->server->rooms.opened, 0);
    say(&scene.to_server,
        (Message){.type = MESSAGE_PASSWORD_PROOF, .password = scene.to_server.last.password});
    run(&scene, SECOND);
    assert_server_refused(&scene);
    finish(&scene);
}

TEST(both_sides_refuse_the_neutral_point_as_a_share) {
    Scene scene;
    start(&scene);
    Message hello = scene.to_player.last;
    memset(hello.hello.password_share, 0, KEY_BYTES);
    say(&scene.to_server, hello);
    say(&scene.to_player, (Message){.type = MESSAGE_PASSWORD_ANSWER});
    run(&scene, SECOND);
    assert_server_refused(&scene);
    assert_int_equal(scene.player->refusal, DISCONNECT_PASSWORD);
    finish(&scene);
}

static NoticeCode try_password(Simulation *simulation, const char *password, uint32_t address) {
    Joiner joiner = {.address = address, .options.browsing = true};
    snprintf(joiner.options.hello.password, PASSWORD_CAPACITY, "%s", password);
    snprintf(joiner.options.hello.name, NAME_CAPACITY, "Bot");
    joiner.options.hello.bot = true;
    SimulatedClient *client = simulation_join(simulation, joiner);
    simulation_run(simulation, 4 * TICK_NANOS);
    NoticeCode outcome = NOTICE_UNKNOWN;
    if (client->session->refusal == DISCONNECT_PASSWORD) {
        bool is_limited = strstr(client->session->ending.text, "Too many");
        outcome = is_limited ? NOTICE_TOO_MANY_GUESSES : NOTICE_PASSWORD_WRONG;
    } else {
        assert_int_equal(client->session->state, SESSION_LOADING);
    }
    simulation_leave(client);
    simulation->client_count = 0;
    return outcome;
}

TEST(an_address_gets_few_wrong_guesses_and_any_number_of_right_ones) {
    Simulation *simulation =
        simulation_create(stock_space("torus"), (ServerSettings){.password = "open sesame"});
    for (int i = 0; i < 40; i++) {
        assert_int_equal(try_password(simulation, PASSWORD, 70), NOTICE_UNKNOWN);
        assert_int_equal(try_password(simulation, "open barley", 70), NOTICE_PASSWORD_WRONG);
    }
    assert_int_equal(try_password(simulation, PASSWORD, 70), NOTICE_TOO_MANY_GUESSES);
    assert_int_equal(try_password(simulation, PASSWORD, 71), NOTICE_UNKNOWN);
    simulation_run(simulation, 60 * SECOND);
    assert_int_equal(try_password(simulation, PASSWORD, 70), NOTICE_UNKNOWN);
    simulation_destroy(simulation);
}

TEST(a_password_that_is_not_needed_does_no_harm) {
    Simulation *simulation = simulation_create(stock_space("torus"), (ServerSettings){0});
    const Session *session = simulation_join(simulation, (Joiner){{{.password = "old"}}})->session;
    simulation_run(simulation, SECOND);
    assert_int_equal(session->state, SESSION_PLAYING);
    simulation_destroy(simulation);
}

static Key key_of(const char *digits) {
    Key key;
    assert_true(key_from_text(digits, &key));
    return key;
}

// The figures are the test vector for ristretto255 in draft-irtf-cfrg-cpace-21.
TEST(the_generator_and_the_key_are_those_of_the_drafts_test_vector) {
    Payload session = {
        (const uint8_t *)"\x7e\x4b\x47\x91\xd6\xa8\xef\x01\x9b\x93\x6c\x79\xfb\x7f\x2c\x57", 16};
    Key generator = cpace_generator("Password", "\013A_initiator\013B_responder", session);
    assert_string_equal(key_text(&generator).text,
                        "222b6b195fe84b1652badb6f6a3ae3d24341e7306967f0b8115b40d5698c7e56");
    Key first = key_of("d6bac480f2c386c394efc7c47adb9925dcd2630b64f240c50f8d0eec482b9157");
    Key second = key_of("3ea7e0b19560d7c0b0f5734f63b955286dfa8232b5ebe63324e2d9e7433f7258");
    Key point = key_of("80b69a8a76457ab6a4d7f887a4bf6b55a2f80ac19c333f917a05fc9887c8b40f");
    uint8_t key[CPACE_KEY_BYTES];
    cpace_session_key(&point, session, (CpaceMessage){first.bytes, "ADa"},
                      (CpaceMessage){second.bytes, "ADb"}, key);
    Key wanted[] = {key_of("b69effbf61b51d56401c0f65601abe428de8206feaaf0e32198896dcae7b35cd"),
                    key_of("2b38950a39dfd5d4a79164614c2984f7daa460b588c1e80c3fa2068af7900447")};
    assert_memory_equal(key, wanted, sizeof key);
}

RUN_TESTS(cmocka_unit_test(the_generator_and_the_key_are_those_of_the_drafts_test_vector),
          cmocka_unit_test(a_game_proves_the_password_only_to_a_server_that_has_proved_it),
          cmocka_unit_test(an_exchange_cannot_be_passed_on_to_the_true_server),
          cmocka_unit_test(
              a_stranger_gains_nothing_by_skipping_the_proof_or_sending_back_the_servers_own),
          cmocka_unit_test(both_sides_refuse_the_neutral_point_as_a_share),
          cmocka_unit_test(an_address_gets_few_wrong_guesses_and_any_number_of_right_ones),
          cmocka_unit_test(a_password_that_is_not_needed_does_no_harm))
