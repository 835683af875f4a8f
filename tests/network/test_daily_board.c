// A server's board for the daily puzzle: what it believes, in which order, and for how long.
#include "store/store.h"
#include "support/any_database.h"
#include "support/solving.h"
#include "support/talking.h"
#include "support/world_checker.h"
#include "system/json_line.h"

static Simulation *start(ServerSettings settings) {
    settings.seed = 1;
    return simulation_create(stock_space("torus"), settings);
}

// This stays open on the server even if midnight passes during a test.
static Day today(void) {
    return day_in_utc(time(NULL));
}

static SimulatedClient *browse_as(Simulation *simulation, const char *name) {
    return join_as(simulation, name, (Joiner){.options = {.browsing = true, .lists_rooms = true}});
}

// Returns NULL if it was refused.
static json_t *ask(Simulation *simulation, SimulatedClient *client, const WantDaily *request) {
    client->chat.count = 0;
    session_ask_for_daily(client->session, request);
    simulation_run(simulation, 100 * MILLISECOND);
    const Bytes *text = &client->session->daily;
    return text->size ? json_loadb((const char *)text->data, text->size, 0, NULL) : NULL;
}

static void assert_refused(Simulation *simulation, SimulatedClient *client,
                           const WantDaily *request, const char *words) {
    assert_null(ask(simulation, client, request));
    assert_int_equal(times_heard(client, words), 1);
    assert_int_not_equal(client->session->state, SESSION_ENDED);
}

TEST(a_server_enters_only_moves_that_win_and_shows_them_to_nobody) {
    Simulation *simulation = start((ServerSettings){0});
    SimulatedClient *ada = browse_as(simulation, "Ada");
    int moves = 0;
    const WantDaily good = solve_daily(today(), &moves);
    size_t length = strlen(good.solution);
    WantDaily bad[] = {good, good, good, good};
    bad[0].solution[length - 1] = ' ';
    bad[1].solution[length] = 'N';
    bad[2].solution[length] = '?';
    memset(bad[3].solution, '8', SOLUTION_CAPACITY - 1);
    for (int i = 0; i < COUNT_OF(bad); i++) {
        assert_refused(simulation, ada, &bad[i], "do not win");
    }
    json_t *answer = ask(simulation, ada, &(WantDaily){.day = good.day});
    assert_json(answer, "board", "[]");
    assert_json(answer, "place", "null");
    json_decref(answer);

    answer = ask(simulation, ada, &good);
    assert_json(answer, "board",
                text_of("[{\"name\":\"Ada\",\"moves\":%d,\"helped\":0}]", moves).text);
    assert_json(answer, "place", "1");
    assert_json(answer, "solutions", "[]");
    json_decref(answer);

    SimulatedClient *bot = join_as(simulation, "Bot", (Joiner){.options.hello.bot = true});
    assert_refused(simulation, bot, &good, "A bot cannot");
    SimulatedClient *renamed = join_as(simulation, "Bea", (Joiner){0});
    json_decref(ask(simulation, renamed, &good));
    assert_answer(simulation, renamed, "/name Cy", "You are now called Cy.");
    answer = ask(simulation, renamed, &good);
    assert_json(answer, "board.1.name", "\"Cy\"");
    assert_json(answer, "players", "2");
    json_decref(answer);
    simulation_destroy(simulation);
}

TEST(a_day_far_from_the_servers_own_and_a_flood_are_refused) {
    enum { BURST = 12 };
    Simulation *simulation = start((ServerSettings){0});
    SimulatedClient *ada = browse_as(simulation, "Ada");
    const Day closed[] = {today() - 2, today() + 3, 0, LAST_DAY};
    for (int i = 0; i < BURST; i++) {
        WantDaily request = {.day = closed[i % COUNT_OF(closed)], .solution = "N"};
        assert_refused(simulation, ada, &request, "is not open");
    }
    assert_refused(simulation, ada, &(WantDaily){.day = today()}, "too often");
    simulation_run(simulation, 5 * SECOND);
    json_t *answer = ask(simulation, ada, &(WantDaily){.day = today()});
    assert_json(answer, "players", "0");
    json_decref(answer);
    simulation_destroy(simulation);
}

TEST(a_banned_player_cannot_enter_a_win) {
    Simulation *simulation = start((ServerSettings){0});
    const WantDaily good = solve_daily(today(), &(int){0});
    KeyPair keys = key_pair_generate();
    Joiner troll = {.options = {.browsing = true, .lists_rooms = true}, .keys = &keys};
    SimulatedClient *connected = join_as(simulation, "Troll", troll);
    Sanction ban = {0};
    assert_true(target_parse(key_text(&keys.public).text, &ban.target));
    assert_true(
        moderation_enforce(&simulation->server->moderation, SANCTION_BAN, &ban, simulation->now));
    // The win crosses with the news of the ban.
    assert_null(ask(simulation, connected, &good));
    assert_int_equal(connected->session->refusal, DISCONNECT_BANNED);
    assert_int_equal(join_as(simulation, "Troll", troll)->session->refusal, DISCONNECT_BANNED);
    json_t *answer = ask(simulation, browse_as(simulation, "Ada"), &(WantDaily){.day = good.day});
    assert_json(answer, "players", "0");
    json_decref(answer);
    simulation_destroy(simulation);
}

TEST(a_game_at_home_and_a_server_with_no_quests_have_no_board) {
    for (int solo = 0; solo <= 1; solo++) {
        Simulation *simulation = start((ServerSettings){.solo = solo});
        simulation->server->settings.offers_mode[MODE_QUEST] = solo;
        assert_refused(simulation, browse_as(simulation, "Ada"),
                       &(WantDaily){.day = today(), .solution = "N"}, "has no board");
        simulation_destroy(simulation);
    }
}

static void save_at_home(Database *database, char player, SaveDaily win) {
    win.player = (NamedKey){.key = {{(uint8_t)player}}, .name = {player}};
    Error error;
    if (!store_request_run(&(StoreRequest){.kind = SAVE_DAILY, .save_daily = win}, database,
                           &error)) {
        fail_msg("%s", error.text);
    }
}

static void save(Database *database, char player, SaveDaily win) {
    win.is_for_board = true;
    save_at_home(database, player, win);
}

// It gives the names on the board, the player's place, and how many are on it.
static Text board_for(Database *database, char player, Day day) {
    StoreRequest request = {.kind = READ_DAILY,
                            .read_daily = {.player = {{(uint8_t)player}}, .day = day}};
    assert_true(store_request_run(&request, database, &(Error){0}));
    json_t *answer = json_loads(request.read_daily.result.json, 0, NULL);
    const json_t *rows = json_object_get(answer, "board");
    Text text = {0};
    for (size_t i = 0; i < json_array_size(rows); i++) {
        text_append(&text, "%s", json_field_text(json_array_get(rows, i), "name"));
    }
    text_append(&text, " %d/%d", json_field_int(answer, "place"),
                json_field_int(answer, "players"));
    json_decref(answer);
    store_request_free(&request);
    return text;
}

TEST(the_board_goes_by_moves_then_help_then_time_and_keeps_each_players_best) {
    Database *database = any_database_open();
    save(database, 'A', (SaveDaily){.moves = 20, .helped = true, .won_unix = 1});
    save(database, 'B', (SaveDaily){.moves = 20, .won_unix = 3});
    save(database, 'C', (SaveDaily){.moves = 20, .won_unix = 2});
    save(database, 'D', (SaveDaily){.moves = 19, .helped = true, .won_unix = 4});
    assert_string_equal(board_for(database, 'B', 0).text, "DCBA 3/4");
    // Neither the same result again nor a worse one costs a place.
    save(database, 'C', (SaveDaily){.moves = 20, .won_unix = 5});
    save(database, 'D', (SaveDaily){.moves = 21, .won_unix = 5});
    assert_string_equal(board_for(database, 'C', 0).text, "DCBA 2/4");
    save(database, 'A', (SaveDaily){.moves = 19, .won_unix = 6});
    for (const char *player = "EFGHIJKL"; *player; player++) {
        save(database, *player, (SaveDaily){.moves = 30, .won_unix = 7});
    }
    assert_string_equal(board_for(database, 'L', 0).text, "ADCBEFGHIJ 12/12");
    assert_string_equal(board_for(database, 'L', 1).text, " 0/0");

    StoreRequest erasure = {.kind = SAVE_ERASURE, .save_erasure.player = {{'D'}}};
    assert_true(store_request_run(&erasure, database, &(Error){0}));
    store_request_free(&erasure);
    assert_string_equal(board_for(database, 'D', 0).text, "ACBEFGHIJK 0/11");
    StoreRequest listing = {.kind = READ_DAILY_BOARD, .read_daily_board.limit = 2};
    assert_true(store_request_run(&listing, database, &(Error){0}));
    json_t *rows = json_loads(listing.read_daily_board.result.json, 0, NULL);
    assert_json(rows, "1.won_at", "\"1970-01-01T00:00:02Z\"");
    json_decref(rows);
    store_request_free(&listing);
    database_close(database);
}

TEST(a_board_drops_its_old_days_and_a_players_own_game_keeps_them) {
    Database *database = any_database_open();
    save_at_home(database, 'A', (SaveDaily){.day = 100, .moves = 5});
    save_at_home(database, 'A', (SaveDaily){.day = 200, .moves = 5});
    save(database, 'B', (SaveDaily){.day = 100 + DAILY_BOARD_KEPT_DAYS, .moves = 5});
    assert_string_equal(board_for(database, 'A', 100).text, "A 1/1");
    save(database, 'B', (SaveDaily){.day = 101 + DAILY_BOARD_KEPT_DAYS, .moves = 5});
    assert_string_equal(board_for(database, 'A', 100).text, " 0/0");
    database_close(database);
}

RUN_TESTS(cmocka_unit_test(a_server_enters_only_moves_that_win_and_shows_them_to_nobody),
          cmocka_unit_test(a_day_far_from_the_servers_own_and_a_flood_are_refused),
          cmocka_unit_test(a_banned_player_cannot_enter_a_win),
          cmocka_unit_test(a_game_at_home_and_a_server_with_no_quests_have_no_board),
          cmocka_unit_test(the_board_goes_by_moves_then_help_then_time_and_keeps_each_players_best),
          cmocka_unit_test(a_board_drops_its_old_days_and_a_players_own_game_keeps_them))
