// What a released bot and server said to each other, in tests/released, played to today's code.
#include "support/simulation.h"

#include <glob.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

enum { MOST_LINES = 2000 };

typedef struct {
    bool from_server;
    Channel channel;
    uint8_t data[MESSAGE_MOST_BYTES];
    size_t size;
} Recorded;

typedef struct {
    Recorded lines[MOST_LINES];
    int count;
} Exchange;

static void for_each_release(void (*check)(const Exchange *exchange)) {
    glob_t found;
    assert_int_equal(glob(RELEASED_DIRECTORY "/*/exchange.txt", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Exchange *exchange = alloc_zeroed(1, sizeof *exchange);
        FILE *file = fopen(found.gl_pathv[i], "r");
        char sender[8];
        char channel[2];
        char hex[2 * MESSAGE_MOST_BYTES + 1];
        while (fscanf(file, "%7s %1s %2200s", sender, channel, hex) == 3) {
            assert_true(exchange->count < MOST_LINES);
            Recorded *line = &exchange->lines[exchange->count++];
            *line = (Recorded){strcmp(sender, "server") == 0, (Channel)(channel[0] - '0')};
            sodium_hex2bin(line->data, sizeof line->data, hex, strlen(hex), NULL, &line->size,
                           NULL);
        }
        fclose(file);
        check(exchange);
        free(exchange);
    }
    globfree(&found);
}

static void check_codec(const Exchange *exchange) {
    Bytes again = {0};
    for (const Recorded *line = exchange->lines; line < exchange->lines + exchange->count; line++) {
        Message message;
        assert_true(message_decode(line->data, line->size, &message));
        message_encode(&message, &again);
        assert_true(again.size >= line->size);
        assert_memory_equal(again.data, line->data, line->size);
    }
    bytes_free(&again);
}

TEST(every_message_keeps_its_bytes) {
    for_each_release(check_codec);
}

static void check_client(const Exchange *exchange) {
    Network *network = network_create(1, 1);
    Transport *server = network_listen(network);
    LinkQuality perfect = {0};
    Nanos now = SECOND;
    Session *session =
        session_create(network_add_client(network, &perfect, 1), &(SessionOptions){{0}}, now);
    Tick last_tick = 0;
    for (const Recorded *line = exchange->lines; line < exchange->lines + exchange->count; line++) {
        for (PeerEvent ignored; server->poll(server, now, &ignored);) {
        }
        Message message;
        if (line->from_server && message_decode(line->data, line->size, &message)) {
            server->send(server, 0, line->channel, (Payload){line->data, line->size});
            last_tick = message.type == MESSAGE_FRAMES ? message.frames.tick : last_tick;
        }
        session_update(session, now += MILLISECOND);
    }
    assert_int_equal(session->state, SESSION_PLAYING);
    assert_int_equal(session->desyncs, 0);
    assert_true(last_tick > (Tick)5 * TICKS_PER_SECOND);
    assert_int_equal(session->replica->match.world.tick, last_tick);
    session_destroy(session);
    server->destroy(server);
    network_destroy(network);
}

TEST(a_session_follows_a_released_server) {
    for_each_release(check_client);
}

static void check_server(const Exchange *exchange) {
    Simulation *simulation = simulation_create(stock_space("torus"), (ServerSettings){.bots = 2});
    LinkQuality perfect = {0};
    KeyPair keys = key_pair_generate();
    Transport *client = secure_transport_for_client(
        network_add_client(simulation->network, &perfect, 1), &keys, (KeyCheck){0});
    client->connect(client);
    bool connected = false;
    int intents_sent = 0;
    int intents_received = 0;
    for (const Recorded *line = exchange->lines; line < exchange->lines + exchange->count;
         line += connected) {
        simulation_run(simulation, TICK_NANOS / 2);
        Message message;
        for (PeerEvent event; client->poll(client, simulation->now, &event);) {
            connected = true;
            if (event.type != PEER_CONNECTED) {
                assert_true(message_decode(event.payload.data, event.payload.size, &message));
                intents_received = message.type == MESSAGE_FRAMES ? message.frames.intents_received
                                                                  : intents_received;
            }
        }
        if (connected && !line->from_server && message_decode(line->data, line->size, &message)) {
            client->send(client, 0, line->channel, (Payload){line->data, line->size});
            intents_sent =
                message.type == MESSAGE_INPUT ? message.input.first_intent : intents_sent;
        }
    }
    assert_true(intents_sent > 0 && intents_received >= intents_sent);
    client->destroy(client);
    simulation_destroy(simulation);
}

TEST(the_server_seats_a_released_client_and_takes_its_turns) {
    for_each_release(check_server);
}

RUN_TESTS(cmocka_unit_test(every_message_keeps_its_bytes),
          cmocka_unit_test(a_session_follows_a_released_server),
          cmocka_unit_test(the_server_seats_a_released_client_and_takes_its_turns))
