// The counts and rates in docs/security.md: at each limit it works, and one past it is refused.
#include "arenas/quest_runner.h"
#include "rooms/placement.h"
#include "session/session_inbox.h"
#include "support/simulation.h"

static Simulation *start(void) {
    return simulation_create(stock_space("torus"), (ServerSettings){0});
}

static SimulatedClient *join(Simulation *simulation, Joiner joiner) {
    SimulatedClient *client = simulation_join(simulation, joiner);
    simulation_run(simulation, SECOND);
    return client;
}

TEST(messages_at_once) {
    for (int extra = 0; extra < 2; extra++) {
        Simulation *simulation = start();
        SimulatedClient *client = join(simulation, (Joiner){0});
        client->frozen = true;
        simulation_run(simulation, SECOND);
        for (int i = 0; i < 600 + extra; i++) {
            session_send(client->session, &(Message){.type = MESSAGE_KEEP_ALIVE});
        }
        simulation_run(simulation, SECOND);
        assert_int_equal(simulation->server->clients.counters.disconnects[DISCONNECT_MISBEHAVED],
                         extra);
        simulation_destroy(simulation);
    }
}

TEST(private_arenas) {
    Simulation *simulation = start();
    RoomManager *rooms = &simulation->server->rooms;
    Member opener = {.hello.opens_private_arena = true};
    Notice refusal;
    for (int open = 0; open <= 64; open++) {
        Room *room = placement_make(rooms, &opener, simulation->now, &refusal);
        assert_int_equal(room != NULL, open < 64);
        if (room) {
            // It would make way for the next if nobody were expected.
            room->move.awaited_until = INT64_MAX;
        }
    }
    assert_non_null(strstr(notice_words(&refusal).text, "as many private rooms as it allows"));
    opener.hello.mode = MODE_QUEST + 1;
    assert_non_null(placement_make(rooms, &opener, simulation->now, &refusal));
    simulation_destroy(simulation);
}

TEST(commands_in_a_quest) {
    Simulation *simulation = start();
    Session *session = join(simulation, (Joiner){.options.hello.mode = MODE_QUEST + 1})->session;
    Arena *arena = simulation->server->rooms.items[0]->arena;
    const QuestRunner *runner = &arena->runner;
    for (int i = 0; i < 400; i++) {
        session_send_quest_command(session, (QuestCommand){QUEST_MOVE, {.snake = 7}});
    }
    simulation_run(simulation, SECOND);
    int waiting = runner->command_count;
    simulation_run(simulation, 6 * TICK_NANOS);
    assert_int_equal(runner->command_count, waiting - 6 * 4);
    for (int i = 0; i < 1024; i++) {
        quest_runner_take_command(arena, 0, (QuestCommand){QUEST_UNDO});
    }
    assert_int_equal(runner->command_count, 1024);
    simulation_destroy(simulation);
}

TEST(records_at_once) {
    Simulation *simulation = start();
    Session *session = join(simulation, (Joiner){0})->session;
    for (int i = 0; i < 4; i++) {
        session_ask_for_record(session);
        simulation_run(simulation, 3 * TICK_NANOS);
    }
    assert_int_equal(session->records, 3);
    simulation_run(simulation, SECOND);
    assert_int_equal(session->records, 4);
    simulation_destroy(simulation);
}

TEST(chat_from_one_address) {
    Simulation *simulation = start();
    for (int i = 0; i < 3; i++) {
        join(simulation, (Joiner){.address = 9});
    }
    const SimulatedClient *listener = join(simulation, (Joiner){0});
    for (int line = 0; line < 9; line++) {
        session_say(simulation->clients[line % 3].session, "Hello");
    }
    simulation_run(simulation, TICK_NANOS);
    assert_int_equal(listener->chat.count, 8);
    simulation_destroy(simulation);
}

TEST(a_seat_is_kept_for_forty_seconds) {
    Simulation *simulation = start();
    join(simulation, (Joiner){0})->frozen = true;
    while (simulation->server->clients.welcomed > 0) {
        simulation_run(simulation, 100 * MILLISECOND);
    }
    simulation_run(simulation, 39 * SECOND);
    assert_int_equal(simulation->server->rooms.items[0]->kept_seat_count, 1);
    simulation_run(simulation, 2 * SECOND);
    // A room closes once it has no members and keeps no seats.
    assert_int_equal(simulation->server->rooms.count, 0);
    simulation_destroy(simulation);
}

TEST(bytes_of_a_record_or_a_room) {
    static const uint8_t PIECE[1024];
    static const DocumentKind KINDS[] = {DOCUMENT_RECORD, DOCUMENT_ROOM};
    for (int kind = 0; kind < COUNT_OF(KINDS); kind++) {
        Simulation *simulation = start();
        Session *session = join(simulation, (Joiner){0})->session;
        for (int kibibytes = 1; kibibytes <= 97; kibibytes++) {
            Bytes bytes = {0};
            message_encode(
                &(Message){MESSAGE_PIECE, .piece = {KINDS[kind], false, {PIECE, sizeof PIECE}}},
                &bytes);
            session_receive(session, &(PeerEvent){.payload = {bytes.data, bytes.size}},
                            simulation->now);
            assert_int_equal(session->state == SESSION_ENDED, kibibytes > 96);
            bytes_free(&bytes);
        }
        simulation_destroy(simulation);
    }
}

TEST(people_who_leave_one_round) {
    Simulation *simulation = start();
    join(simulation, (Joiner){0});
    Arena *arena = simulation->server->rooms.items[0]->arena;
    for (int count = 1; count <= 4097; count++) {
        Key key = {{(uint8_t)count, (uint8_t)(count >> 8)}};
        arena_unseat_client(
            arena, arena_seat_client(
                       arena, (Seating){.player.profile = {"Leaver"}, .seat = SNAKE_NONE}, &key));
        assert_int_equal(arena->departed_count, min_int(count, 4096));
    }
    simulation_destroy(simulation);
}

RUN_TESTS(cmocka_unit_test(messages_at_once), cmocka_unit_test(bytes_of_a_record_or_a_room),
          cmocka_unit_test(people_who_leave_one_round), cmocka_unit_test(private_arenas),
          cmocka_unit_test(commands_in_a_quest), cmocka_unit_test(records_at_once),
          cmocka_unit_test(chat_from_one_address),
          cmocka_unit_test(a_seat_is_kept_for_forty_seconds))
