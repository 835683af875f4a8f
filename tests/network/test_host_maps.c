// The host of a lobby chooses a map of their own, and what a map's mode does there.
#include "fleet/room_transfer.h"
#include "mapfile/map_text.h"
#include "maps/host_map_check.h"
#include "support/talking.h"

#include <sched.h>

static const char WORDS[] = "name = Pond\nauthor = Ada L.\nhint = Mind the %s edge\n";

// Ada is the host, and Bea is her guest on a bad line.
typedef struct {
    Simulation *simulation;
    KeyPair ada_keys;
    SimulatedClient *ada;
    SimulatedClient *bea;
    Room *room;
} Evening;

static Joiner hosting(void) {
    return (Joiner){.options.hello = {.opens_private_arena = true, .wants_lobby = true}};
}

static Joiner invited_by(const SimulatedClient *host) {
    Joiner joiner = {.link = {60 * MILLISECOND, 20 * MILLISECOND, 3}};
    joiner.options.waits_for_restart = true;
    memcpy(joiner.options.hello.code, session_arena_code(host->session), CODE_CAPACITY);
    return joiner;
}

static Evening begin(void) {
    Evening evening = {
        .simulation = simulation_create(
            stock_space("torus"),
            (ServerSettings){.game.bots = 3, .game.round_seconds = 10, .host_maps = true}),
        .ada_keys = key_pair_generate()};
    Joiner host = hosting();
    host.keys = &evening.ada_keys;
    host.options.waits_for_restart = true;
    evening.ada = join_as(evening.simulation, "Ada", host);
    evening.bea = join_as(evening.simulation, "Bea", invited_by(evening.ada));
    evening.room = evening.simulation->server->rooms.items[0];
    simulation_run(evening.simulation, SECOND);
    return evening;
}

// Its text takes several pieces.
static void send_now(SimulatedClient *client, const char *settings) {
    Space *space = open_space(TOPOLOGY_KLEIN, 64, 40, settings);
    client->chat.count = 0;
    assert_true(session_send_map(client->session, &space->map));
    space_destroy(space);
}

static void send_map(Simulation *simulation, SimulatedClient *client, const char *settings) {
    send_now(client, settings);
    simulation_run(simulation, 2 * SECOND);
}

static const char *map_name(const SimulatedClient *client) {
    return client->session->replica->space->map.name;
}

static int count_reports_with(Simulation *simulation, const char *text) {
    Store *store = simulation->state.store;
    store_add(store, &(StoreRequest){.kind = READ_REPORTS, .read_reports.limit = 10});
    while (store_outstanding(store) > 0) {
        sched_yield();
    }
    StoreRequest done;
    assert_true(store_take_done(store, &done));
    int count = 0;
    for (const char *at = done.read_reports.result.json; (at = strstr(at, text)); at++) {
        count++;
    }
    store_request_free(&done);
    return count;
}

static void count_saved(void *count, const Saved *saved) {
    (void)saved;
    (*(int *)count)++;
}

TEST(everyone_plays_it_round_after_round_and_only_the_room_keeps_score) {
    Evening evening = begin();
    Simulation *simulation = evening.simulation;
    int saved = 0;
    evening.bea->session->options.on_saved = count_saved;
    evening.bea->session->options.context = &saved;
    send_map(simulation, evening.ada, WORDS);
    const Session *guest = evening.bea->session;
    assert_string_equal(guest->replica->space->map.author, "Ada L.");
    assert_string_equal(guest->room->host_map.sender, "Ada");
    assert_true(session_is_on_host_map(guest));
    assert_int_equal(times_heard(evening.bea, "Ada chose a map of their own."), 1);

    say(simulation, evening.ada, "/start");
    while (guest->replica->match.round < 2 || guest->replica->match.playing) {
        simulation_run(simulation, SECOND);
    }
    simulation_run(simulation, SECOND);
    assert_string_equal(map_name(evening.bea), "Pond");
    assert_int_equal(guest->desyncs, 0);
    assert_int_equal(guest->room->tally_count, 4);
    assert_int_equal(saved, 0);
    assert_int_equal(store_rounds(simulation->state.store, MODE_ARENA, true), 0);

    say(simulation, evening.ada, "/set maps test");
    say(simulation, evening.ada, "/start");
    simulation_run(simulation, 15 * SECOND);
    assert_false(session_is_on_host_map(guest));
    assert_at_most(1, saved);
    assert_int_equal(store_rounds(simulation->state.store, MODE_ARENA, true), 1);
    simulation_destroy(simulation);
}

TEST(it_stays_in_its_own_room_through_a_change_of_host_and_goes_with_the_room) {
    Evening evening = begin();
    Simulation *simulation = evening.simulation;
    send_map(simulation, evening.ada, WORDS);
    SimulatedClient *cy = join_as(simulation, "Cy", hosting());
    assert_answer(simulation, cy, "/set maps Pond", "No map here");
    assert_answer(simulation, cy, "/set maps " HOST_MAP_ID, "No map here");
    assert_answer(simulation, cy, "/report-map", "only the server's maps");

    Joiner late = invited_by(evening.ada);
    simulation_leave(evening.ada);
    SimulatedClient *dee = join_as(simulation, "Dee", late);
    say(simulation, evening.bea, "/set maps test");
    say(simulation, evening.bea, "/set maps pond");
    say(simulation, evening.bea, "/set mode trails");
    assert_string_equal(map_name(dee), "Pond");
    assert_string_equal(dee->session->room->host_map.sender, "Ada");

    assert_int_equal(room_manager_count_host_maps(&simulation->server->rooms), 1);
    simulation_leave(evening.bea);
    simulation_leave(dee);
    simulation_run(simulation, 2 * SECOND);
    assert_int_equal(room_manager_count_host_maps(&simulation->server->rooms), 0);
    simulation_destroy(simulation);
}

TEST(only_a_host_sends_one_between_rounds_and_not_too_often) {
    Evening evening = begin();
    Simulation *simulation = evening.simulation;
    SimulatedClient *stranger = join_as(simulation, "Cy", (Joiner){0});
    send_map(simulation, stranger, WORDS);
    assert_int_equal(times_heard(stranger, "Only a room's host"), 1);
    send_map(simulation, evening.bea, WORDS);
    assert_int_equal(times_heard(evening.bea, "Only a room's host"), 1);
    say(simulation, evening.ada, "/start");
    simulation_run(simulation, 4 * SECOND);
    send_map(simulation, evening.ada, WORDS);
    assert_int_equal(times_heard(evening.ada, "between rounds"), 1);
    assert_null(evening.room->lobby->host_map.map);

    say(simulation, evening.ada, "/lobby");
    for (int i = 1; i <= 7; i++) {
        send_now(evening.ada, text_of("name = Try %d\n", i).text);
    }
    simulation_run(simulation, 2 * SECOND);
    assert_int_equal(times_heard(evening.ada, "too often"), 1);
    assert_string_equal(map_name(evening.bea), "Try 6");
    assert_int_equal(simulation->server->host_maps.refused, 4);
    simulation_destroy(simulation);
}

TEST(a_later_choice_wins_over_a_map_that_is_still_being_checked) {
    Evening evening = begin();
    send_now(evening.ada, WORDS);
    say(evening.simulation, evening.ada, "/set maps test");
    assert_null(evening.room->lobby->host_map.map);
    assert_int_equal(evening.simulation->server->host_maps.refused, 0);
    simulation_destroy(evening.simulation);
}

static void send_piece(const Evening *evening, int size, int offset, const char *text) {
    HostMapPiece piece = {size, offset, {(const uint8_t *)text, strlen(text)}};
    session_send(evening->ada->session, &(Message){MESSAGE_HOST_MAP, .host_map = piece});
    simulation_run(evening->simulation, SECOND);
}

TEST(pieces_that_make_no_map_get_one_answer) {
    Evening evening = begin();
    SimulatedClient *ada = evening.ada;
    send_piece(&evening, HOST_MAP_MOST_BYTES + 1, 0, "name");
    send_piece(&evening, HOST_MAP_MOST_BYTES + 1, 4, " = A");
    assert_int_equal(times_heard(ada, "has 32769 bytes, and a room takes at most 32768."), 1);
    send_piece(&evening, 8, 0, "size");
    send_piece(&evening, 8, 5, "= 1");
    assert_int_equal(times_heard(ada, "mistake"), 0);
    send_piece(&evening, 8, 4, " = 1");
    assert_int_equal(times_heard(ada, "The map has a mistake: map:1: unknown key 'size'"), 1);
    assert_int_equal(ada->session->state, SESSION_PLAYING);
    send_piece(&evening, 3, 0, "four");
    assert_int_equal(ada->session->refusal_code, NOTICE_BAD_MESSAGE);
    simulation_destroy(evening.simulation);
}

TEST(checks_wait_in_a_queue_of_limited_length) {
    enum { HOSTS = MOST_MAP_CHECKS + 2 };
    Simulation *simulation =
        simulation_create(stock_space("torus"), (ServerSettings){.host_maps = true});
    for (int i = 0; i < HOSTS; i++) {
        simulation_join(simulation, hosting());
    }
    simulation_run(simulation, SECOND);
    for (int i = 0; i < HOSTS; i++) {
        send_now(&simulation->clients[i], WORDS);
    }
    simulation_run(simulation, SECOND);
    int busy = 0;
    for (int i = 0; i < HOSTS; i++) {
        busy += times_heard(&simulation->clients[i], "too many maps to check");
    }
    assert_int_equal(busy, 2);
    assert_int_equal(room_manager_count_host_maps(&simulation->server->rooms), MOST_MAP_CHECKS);
    simulation_destroy(simulation);
}

TEST(turning_it_off_lets_the_round_end_and_then_takes_the_map_away) {
    Evening evening = begin();
    Simulation *simulation = evening.simulation;
    send_map(simulation, evening.ada, WORDS);
    say(simulation, evening.ada, "/start");
    simulation_run(simulation, 4 * SECOND);
    simulation->server->settings.host_maps = false;
    room_manager_follow_reload(&simulation->server->rooms);
    simulation_run(simulation, 2 * SECOND);
    assert_false(evening.ada->session->room->takes_maps);
    assert_true(evening.room->arena->referee.match.playing &&
                session_is_on_host_map(evening.ada->session));
    simulation_run(simulation, 10 * SECOND);
    assert_int_equal(times_heard(evening.bea, "has taken the host's own map out"), 1);
    assert_string_equal(map_name(evening.bea), simulation->space->map.name);
    send_map(simulation, evening.ada, WORDS);
    assert_int_equal(times_heard(evening.ada, "does not take players' own maps"), 1);
    simulation_destroy(simulation);
}

TEST(a_report_has_its_words_and_its_sender_however_much_was_said_since) {
    Evening evening = begin();
    Simulation *simulation = evening.simulation;
    send_map(simulation, evening.ada, WORDS);
    say(simulation, evening.ada, "/host Bea");
    for (int i = 0; i < MOST_REPORTED_LINES - 1; i++) {
        room_pass_on_chat(evening.room, evening.room->members[1], "hello");
    }
    assert_answer(simulation, evening.bea, "/report-map it is rude", "has been saved");
    static const char *const FOUND[] = {"the map from Ada: it is rude", "Pond", "Ada L.",
                                        "Mind the %s edge"};
    for (int i = 0; i < COUNT_OF(FOUND); i++) {
        assert_int_equal(count_reports_with(simulation, FOUND[i]), 1);
    }
    assert_int_equal(count_reports_with(simulation, key_text(&evening.ada_keys.public).text), 1);

    assert_false(session_hides_host_map(evening.bea->session));
    chat_log_set_hidden(&evening.bea->chat, evening.ada->session->room->own.speaker, "Ada", true,
                        0);
    assert_true(session_hides_host_map(evening.bea->session));
    simulation_destroy(simulation);
}

TEST(a_mute_a_ban_or_an_erasure_of_its_sender_takes_it_away_in_the_middle_of_a_round) {
    for (int kind = 0; kind <= SANCTION_KINDS; kind++) {
        Evening evening = begin();
        Simulation *simulation = evening.simulation;
        Moderation *moderation = &simulation->server->moderation;
        send_map(simulation, evening.ada, WORDS);
        say(simulation, evening.ada, "/start");
        simulation_run(simulation, 4 * SECOND);
        Sanction sanction = {.target = {.is_key = true, .key = evening.ada_keys.public}};
        if (kind == SANCTION_KINDS) {
            moderation_forget(moderation, &sanction.target.key, simulation->now);
            assert_int_equal(evening.room->line_count, 0);
        } else {
            moderation_enforce(moderation, (SanctionKind)kind, &sanction, simulation->now);
        }
        simulation_run(simulation, 2 * SECOND);
        assert_string_equal(map_name(evening.bea), simulation->space->map.name);
        assert_int_equal(evening.bea->session->room->state, LOBBY_WAITING);
        assert_int_equal(store_rounds(simulation->state.store, MODE_ARENA, false), 0);
        if (kind == SANCTION_MUTE) {
            send_map(simulation, evening.ada, WORDS);
            assert_int_equal(times_heard(evening.ada, "while you are muted"), 1);
        }
        simulation_destroy(simulation);
    }
}

TEST(after_a_restart_the_room_is_told_and_the_hosts_game_sends_it_again) {
    Evening evening = begin();
    Simulation *simulation = evening.simulation;
    RoomManager *rooms = &simulation->server->rooms;
    send_map(simulation, evening.ada, "name = Pond\nmode = trails\n");
    say(simulation, evening.ada, "/set mode territory");
    say(simulation, evening.ada, "/set maps Pond, test");
    say(simulation, evening.ada, "/start");
    Text code = text_of("%s", evening.room->code);
    json_t *saved = room_transfer_describe(evening.room);
    char *text = json_dumps(saved, 0);
    assert_null(strstr(text, "Pond"));
    free(text);
    server_disconnect_all(simulation->server);
    simulation_run(simulation, SECOND);
    assert_non_null(room_transfer_open(rooms, code.text, saved, simulation->now));
    json_decref(saved);

    evening.ada->frozen = true;
    simulation_run(simulation, 6 * SECOND);
    const RoomDescription *room = evening.bea->session->room;
    assert_int_equal(times_heard(evening.bea, "has to be sent again"), 1);
    assert_int_equal(room->state, LOBBY_WAITING);
    assert_false(room->host_map.is_there);
    evening.ada->frozen = false;
    simulation_run(simulation, 6 * SECOND);
    assert_string_equal(map_name(evening.bea), "Pond");
    assert_int_equal(room->settings.mode, MODE_TERRITORY);
    assert_int_equal(room->maps.count, 2);
    simulation_destroy(simulation);
}

TEST(choosing_a_map_selects_its_mode_if_the_server_offers_that) {
    Evening evening = begin();
    Simulation *simulation = evening.simulation;
    Server *server = simulation->server;
    const RoomSettings *settings = &evening.bea->session->room->settings;
    rotation_add(&server->rooms.catalog.rotations[ROTATION_OF_CHOICES],
                 loaded_map_create(open_space(TOPOLOGY_TORUS, 20, 20, "mode = survival\n"), "pit"));
    send_map(simulation, evening.ada, "mode = trails\n");
    assert_int_equal(evening.bea->session->replica->match.mode, MODE_TRAILS);
    say(simulation, evening.ada, "/set maps test");
    say(simulation, evening.ada, "/set maps pit, test");
    say(simulation, evening.ada, "/set maps pit");
    assert_int_equal(settings->mode, MODE_TRAILS);
    say(simulation, evening.ada, "/set maps test");
    say(simulation, evening.ada, "/set maps pit");
    assert_int_equal(settings->mode, MODE_SURVIVAL);
    server->settings.offers_mode[MODE_TERRITORY] = false;
    send_map(simulation, evening.ada, "mode = territory\n");
    assert_true(session_is_on_host_map(evening.bea->session));
    assert_int_equal(settings->mode, MODE_SURVIVAL);
    simulation_destroy(simulation);
}

static NoticeCode verdict_on(Space *space, int snakes) {
    Bytes text = {0};
    map_write_canonical(&space->map, &text);
    Notice refusal = {0};
    LoadedMap *loaded = host_map_load(&text, snakes, &refusal);
    assert_int_equal(loaded == NULL, notice_refuses_map(refusal.code));
    loaded_map_release(loaded);
    bytes_free(&text);
    space_destroy(space);
    return refusal.code;
}

TEST(copies_of_the_stock_arenas_are_taken) {
    static const char *const NAMES[] = {"atoll",  "cavern", "cube",  "grid",   "hyperbolic",
                                        "palace", "shears", "shift", "orchard"};
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        assert_int_equal(verdict_on(stock_space(NAMES[i]), 16), NOTICE_UNKNOWN);
    }
}

static Space *filled_with(Tile tile, int count) {
    Space *space = open_space(TOPOLOGY_TORUS, 64, 64, "");
    memset(space->map.tiles, tile, (size_t)count);
    return space;
}

// Each is on a column of its own.
static Space *with_portals(int count, int width) {
    Space *space = open_space(TOPOLOGY_PLANE, 200, 80, "");
    Map *map = &space->map;
    map->portals = alloc_zeroed((size_t)count, sizeof(Portal));
    for (; map->portal_count < count; map->portal_count++) {
        int x = map->portal_count;
        map->portals[x] = (Portal){{{x, 0, SIDE_EAST}, {x, 40, SIDE_EAST}}, .width = width};
    }
    return space;
}

static Space *with_arches(int count) {
    Space *space = open_space(TOPOLOGY_PLANE, 64, 64, "");
    for (; space->map.fixture_count < count; space->map.fixture_count++) {
        int x = space->map.fixture_count;
        space->map.fixtures[x] = (Fixture){FIXTURE_ARCH, {x, 1, SIDE_EAST}, 1};
    }
    return space;
}

static Space *cave_of(const char *field) {
    return open_space(TOPOLOGY_PLANE, 24, 24, text_of("field = %s\nrock = tiles\n", field).text);
}

TEST(each_limit_has_a_refusal_of_its_own) {
    Text sum = text_of("z");
    for (int i = 0; i < 100; i++) {
        text_append(&sum, "+x");
    }
    const struct {
        Space *space;
        NoticeCode verdict;
    } cases[] = {
        {open_space(TOPOLOGY_TORUS, 256, 64, ""), NOTICE_UNKNOWN},
        {open_space(TOPOLOGY_TORUS, 257, 8, ""), NOTICE_MAP_SIDE_TOO_LONG},
        {open_space(TOPOLOGY_TORUS, 129, 128, ""), NOTICE_MAP_TOO_MANY_CELLS},
        {with_portals(64, 16), NOTICE_UNKNOWN},
        {with_portals(65, 1), NOTICE_MAP_TOO_MANY_PORTALS},
        {with_portals(64, 17), NOTICE_MAP_PORTALS_TOO_WIDE},
        {filled_with(TILE_FOOD, 256), NOTICE_UNKNOWN},
        {filled_with(TILE_FOOD, 257), NOTICE_MAP_TOO_MUCH_FOOD},
        {filled_with(TILE_FIRST_TRIGGER, 65), NOTICE_MAP_TOO_MANY_TRIGGERS},
        {with_arches(33), NOTICE_MAP_TOO_MUCH_SCENERY},
        {cave_of("z - 4"), NOTICE_UNKNOWN},
        {cave_of(sum.text), NOTICE_MAP_FORMULA_TOO_LONG},
        {cave_of("cos(pi*(x + y + z))"), NOTICE_MAP_ROCK_TOO_ROUGH},
        {open_space(TOPOLOGY_TORUS, 16, 16, "hint = x\u0301\u0301\u0301\u0301\u0301\n"),
         NOTICE_MAP_TEXT_PILED},
        {filled_with(TILE_WALL, 64 * 64 - 1), NOTICE_MAP_TOO_CRAMPED},
        {space_from_text("kind = quest\n[tiles]\n@..\n...\n..g\n"), NOTICE_MAP_IS_QUEST},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        NoticeCode verdict = verdict_on(cases[i].space, 2);
        if (verdict != cases[i].verdict) {
            fail_msg("case %d got: %s", i, notice_words(&(Notice){.code = verdict}).text);
        }
    }
    assert_int_equal(verdict_on(open_space(TOPOLOGY_TORUS, 10, 10, ""), 2), NOTICE_UNKNOWN);
    assert_int_equal(verdict_on(open_space(TOPOLOGY_TORUS, 10, 10, ""), 24),
                     NOTICE_MAP_TOO_CRAMPED);
}

RUN_TESTS(
    cmocka_unit_test(everyone_plays_it_round_after_round_and_only_the_room_keeps_score),
    cmocka_unit_test(it_stays_in_its_own_room_through_a_change_of_host_and_goes_with_the_room),
    cmocka_unit_test(only_a_host_sends_one_between_rounds_and_not_too_often),
    cmocka_unit_test(a_later_choice_wins_over_a_map_that_is_still_being_checked),
    cmocka_unit_test(pieces_that_make_no_map_get_one_answer),
    cmocka_unit_test(checks_wait_in_a_queue_of_limited_length),
    cmocka_unit_test(turning_it_off_lets_the_round_end_and_then_takes_the_map_away),
    cmocka_unit_test(a_report_has_its_words_and_its_sender_however_much_was_said_since),
    cmocka_unit_test(
        a_mute_a_ban_or_an_erasure_of_its_sender_takes_it_away_in_the_middle_of_a_round),
    cmocka_unit_test(after_a_restart_the_room_is_told_and_the_hosts_game_sends_it_again),
    cmocka_unit_test(choosing_a_map_selects_its_mode_if_the_server_offers_that),
    cmocka_unit_test(copies_of_the_stock_arenas_are_taken),
    cmocka_unit_test(each_limit_has_a_refusal_of_its_own))
