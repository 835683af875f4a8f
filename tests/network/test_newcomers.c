// Endless new keys cannot fill the database, and what a player has earned is never dropped.
#include "server/newcomers.h"
#include "support/any_database.h"
#include "support/simulation.h"

#include <string.h>

static void run(Database *database, StoreRequest *request) {
    Error error;
    if (!store_request_run(request, database, &error)) {
        fail_msg("%s", error.text);
    }
}

static int number(Database *database, const char *query) {
    Sql sql = {.database = database, .error = &(Error){.text = ""}};
    assert_true(sql_run(&sql, query, ""));
    int value = sql_int(&sql, 0);
    assert_true(sql_finish(&sql));
    return value;
}

TEST(an_address_brings_only_so_many_new_names) {
    Simulation *simulation =
        simulation_create(stock_space("torus"), (ServerSettings){.per_address.players = 2});
    Server *server = simulation->server;
    Member member = {.address = host_from_ipv4(0x010200C0)};
    Nanos now = simulation->now;
    Notice refusal;
    for (int i = 0; i <= 32; i++) {
        assert_int_equal(newcomers_admit(server, &member, &(Arrival){0}, now, &refusal), i < 32);
    }
    assert_int_equal(refusal.code, NOTICE_TOO_MANY_NEW_NAMES);
    assert_true(
        newcomers_admit(server, &member, &(Arrival){.name_owner.found = true}, now, &refusal));
    member.hello.bot = true;
    assert_true(newcomers_admit(server, &member, &(Arrival){0}, now, &refusal));
    member.hello.on_ladder = true;
    assert_false(newcomers_admit(server, &member, &(Arrival){0}, now, &refusal));
    assert_true(newcomers_admit(server, &member, &(Arrival){.is_on_ladder = true}, now, &refusal));
    assert_true(newcomers_admit(server, &member, &(Arrival){0}, now + 600 * SECOND, &refusal));
    simulation_destroy(simulation);
}

TEST(only_the_newest_rounds_are_kept_and_every_total) {
    Database *database = any_database_open();
    database->most_rounds = 3;
    Finisher finisher = {.player = {.profile.name = "Ada"}, .has_record = true, .key = {{1}}};
    for (int i = 1; i <= 10; i++) {
        finisher.player.tally.score = 11 - i;
        run(database, &(StoreRequest){.kind = SAVE_ROUND,
                                      .save_round = {.map = "Test",
                                                     .token = i,
                                                     .complete = true,
                                                     .finishers = &finisher,
                                                     .count = 1}});
    }
    assert_int_equal(number(database, "SELECT count(*) FROM rounds"), 3);
    assert_int_equal(number(database, "SELECT sum(score) FROM results"), 3 + 2 + 1);
    assert_int_equal(number(database, "SELECT score FROM players WHERE rounds = 10"), 55);
    assert_int_equal(number(database, "SELECT score FROM bests"), 10);
    database_close(database);
}

TEST(a_key_keeps_only_so_many_moves_in_checkpoints) {
    Database *database = any_database_open();
    for (int i = 0; i < 5; i++) {
        size_t length = i == 0 ? 20 : 20000;
        StoreRequest save = {.kind = SAVE_CHECKPOINT,
                             .save_checkpoint = {.player.name = "Ada",
                                                 .quest = {(char)('a' + i)},
                                                 .moves = alloc_zeroed(length + 1, 1)}};
        memset(save.save_checkpoint.moves, 'N', length);
        run(database, &save);
        store_request_free(&save);
    }
    assert_int_equal(number(database, "SELECT sum(length(checkpoint)) FROM quests"), 20 + 20000);
    assert_int_equal(number(database, "SELECT length(checkpoint) FROM quests WHERE quest = 'e'"),
                     20000);
    database_close(database);
}

RUN_TESTS(cmocka_unit_test(an_address_brings_only_so_many_new_names),
          cmocka_unit_test(only_the_newest_rounds_are_kept_and_every_total),
          cmocka_unit_test(a_key_keeps_only_so_many_moves_in_checkpoints))
