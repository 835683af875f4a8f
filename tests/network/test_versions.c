// Programs of different versions cannot play together, but each can tell which must be upgraded.
#include "mapfile/map_text.h"
#include "protocol/player_codec.h"
#include "replay/recording.h"
#include "session/session_inbox.h"
#include "support/simulation.h"

// These three are what release c791d5b sends. It speaks versions 1 and 2.
static const char RELEASED_HELLO[] = "\x01\x01\x02\x03"
                                     "Ada\x00\x00\x00\x08\x07\x06\x05\x04\x03\x02\x01\x00\x00\x00";
static const char RELEASED_REFUSAL[] =
    "\x41\x01\x4A"
    "This server is too old for your version of the game. It speaks protocol 2.";
static const char RELEASED_STATUS[] =
    "\xFF\xFFSA\x07\x00\x00\x00\x09\x00\x00\x00\x01\x02\x05\x80\x02"
    "\x01\x07The Pit\x05Shift\x1F";

#define PAYLOAD_OF(text) ((Payload){(const uint8_t *)(text), sizeof(text) - 1})

static Simulation *start(void) {
    return simulation_create(stock_space("torus"), (ServerSettings){0});
}

static Session *join(Simulation *simulation, int version) {
    Session *session =
        simulation_join(simulation, (Joiner){.options.hello.version = version})->session;
    simulation_run(simulation, SECOND);
    return session;
}

static void assert_refused(const Session *session, const char *words, int newer_version) {
    assert_int_equal(session->state, SESSION_ENDED);
    assert_int_equal(session->refusal, DISCONNECT_VERSION);
    assert_non_null(strstr(session->ending.text, words));
    assert_int_equal(session->newer_version, newer_version);
}

// Returns the server's first answer. The caller frees it.
static Bytes answer_to(Simulation *simulation, Payload hello) {
    LinkQuality perfect = {0};
    KeyPair keys = key_pair_generate();
    Transport *client = secure_transport_for_client(
        network_add_client(simulation->network, &perfect, 1), &keys, (KeyCheck){0});
    client->connect(client);
    Bytes answer = {0};
    for (int tick = 0; answer.size == 0; tick++) {
        assert_at_most(tick, TICKS_PER_SECOND);
        simulation_run(simulation, TICK_NANOS);
        PeerEvent event;
        while (client->poll(client, simulation->now, &event)) {
            if (event.type == PEER_CONNECTED) {
                client->send(client, 0, CHANNEL_RELIABLE, hello);
            } else if (event.type == PEER_MESSAGE && answer.size == 0) {
                bytes_append(&answer, event.payload.data, event.payload.size);
            }
        }
    }
    client->destroy(client);
    return answer;
}

// Every release reads a refusal of its version in this way.
static void assert_answer_says(Simulation *simulation, Payload hello, const char *words) {
    Bytes answer = answer_to(simulation, hello);
    Reader reader = reader_of(answer.data, answer.size);
    char sentence[200];
    assert_int_equal(reader_fixed(&reader, 1), MESSAGE_DISCONNECT);
    assert_int_equal(reader_int(&reader, INT32_MAX), DISCONNECT_VERSION);
    reader_string(&reader, sentence, sizeof sentence);
    assert_non_null(strstr(sentence, words));
    assert_int_equal(reader_int(&reader, INT32_MAX), PROTOCOL_VERSION);
    assert_false(reader.failed);
    bytes_free(&answer);
}

TEST(only_a_game_of_the_servers_version_gets_in) {
    Simulation *simulation = start();
    assert_int_equal(join(simulation, PROTOCOL_VERSION - 1)->refusal, DISCONNECT_VERSION);
    assert_int_equal(join(simulation, PROTOCOL_VERSION + 1)->refusal, DISCONNECT_VERSION);
    assert_int_equal(simulation->server->rooms.opened, 0);
    assert_int_equal(join(simulation, PROTOCOL_VERSION)->state, SESSION_PLAYING);
    simulation_destroy(simulation);
}

TEST(a_server_tells_an_older_or_a_newer_game_which_side_must_upgrade) {
    static const uint8_t OLDER[] = {MESSAGE_HELLO, PROTOCOL_VERSION - 1};
    // What follows the version may have any shape.
    static const uint8_t NEWER[] = {MESSAGE_HELLO, PROTOCOL_VERSION + 1, 0xFF, 0xFF};
    Simulation *simulation = start();
    assert_answer_says(simulation, PAYLOAD_OF(RELEASED_HELLO), "please upgrade your game");
    assert_answer_says(simulation, (Payload){OLDER, sizeof OLDER}, "please upgrade your game");
    assert_answer_says(simulation, (Payload){NEWER, sizeof NEWER}, "its operator has to upgrade");
    simulation_destroy(simulation);
}

static const Session *session_that_hears(Simulation *simulation, Payload refusal) {
    Session *session = simulation_join(simulation, (Joiner){0})->session;
    session_receive(session, &(PeerEvent){.payload = refusal}, simulation->now);
    return session;
}

TEST(a_game_learns_from_an_older_or_a_newer_server_which_side_must_upgrade) {
    static const uint8_t NEWER[] = {MESSAGE_DISCONNECT,  DISCONNECT_VERSION, 2, 'N', 'o',
                                    PROTOCOL_VERSION + 1};
    Simulation *simulation = start();
    assert_refused(session_that_hears(simulation, PAYLOAD_OF(RELEASED_REFUSAL)),
                   "its operator has to upgrade", 0);
    assert_refused(session_that_hears(simulation, (Payload){NEWER, sizeof NEWER}),
                   "please upgrade your game", PROTOCOL_VERSION + 1);
    simulation_destroy(simulation);
}

TEST(a_released_servers_status_is_understood) {
    uint32_t token = 0;
    ServerStatus heard;
    assert_true(status_decode_answer(PAYLOAD_OF(RELEASED_STATUS), &token, &heard));
    assert_int_equal(token, 7);
    assert_int_equal(heard.instance, 9);
    assert_int_equal(heard.version, 2);
    assert_int_equal(heard.players, 5);
    assert_int_equal(heard.max_players, 256);
    assert_true(heard.needs_password);
    assert_string_equal(heard.name, "The Pit");
    assert_string_equal(heard.map, "Shift");
    assert_int_equal(heard.modes, 0);
}

TEST(the_status_tells_which_modes_are_offered) {
    Simulation *simulation = start();
    Server *server = simulation->server;
    ServerSettings settings = server->settings;
    settings.offers_mode[MODE_SURVIVAL] = false;
    MapCatalog catalog = server->rooms.catalog;
    server->rooms.catalog = (MapCatalog){0};
    server_reconfigure(server, &settings, &catalog);
    Bytes answer = {0};
    status_encode_answer(1, &server->status, &answer);
    ServerStatus heard;
    assert_true(status_decode_answer((Payload){answer.data, answer.size}, &(uint32_t){0}, &heard));
    assert_int_equal(heard.version, PROTOCOL_VERSION);
    assert_int_equal(heard.modes, ((1 << MODE_COUNT) - 1) & ~(1 << MODE_SURVIVAL));
    bytes_free(&answer);
    simulation_destroy(simulation);
}

TEST(a_replay_is_stamped_with_the_current_version) {
    Arena *arena = lone_arena(stock_space("torus"), (RoomSettings){.seats = 2}, 0);
    Bytes replay = {0};
    recording_add_header(&replay, &arena->referee.match);
    assert_int_equal(replay.data[strlen(REPLAY_MARK)], REPLAY_VERSION);
    const char *line = "version = 2\n";
    assert_non_null(memmem(replay.data, replay.size, line, strlen(line)));
    bytes_free(&replay);
    arena_destroy(arena);
}

TEST(a_skin_from_a_later_release_shows_as_plain) {
    for (int skin = SKIN_COUNT - 1; skin <= SKIN_COUNT; skin++) {
        Bytes bytes = {0};
        player_encode(&(Profile){.name = "Ada", .skin = skin}, &(Tally){0}, &bytes);
        Reader reader = reader_of(bytes.data, bytes.size);
        Player player;
        player_decode(&reader, &player.profile, &player.tally);
        assert_false(reader.failed);
        assert_int_equal(player.profile.skin, skin < SKIN_COUNT ? skin : 0);
        bytes_free(&bytes);
    }
}

RUN_TESTS(cmocka_unit_test(only_a_game_of_the_servers_version_gets_in),
          cmocka_unit_test(a_server_tells_an_older_or_a_newer_game_which_side_must_upgrade),
          cmocka_unit_test(a_game_learns_from_an_older_or_a_newer_server_which_side_must_upgrade),
          cmocka_unit_test(a_released_servers_status_is_understood),
          cmocka_unit_test(the_status_tells_which_modes_are_offered),
          cmocka_unit_test(a_replay_is_stamped_with_the_current_version),
          cmocka_unit_test(a_skin_from_a_later_release_shows_as_plain))
