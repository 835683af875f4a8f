// A write that waits in a file comes back as it was.
#include "store/write_json.h"
#include "support/fixtures.h"

static StoreRequest read_back(const StoreRequest *request) {
    json_t *json = write_to_json(request);
    StoreRequest copy;
    assert_true(write_from_json(json, &copy));
    json_decref(json);
    assert_int_equal(copy.kind, request->kind);
    return copy;
}

TEST(a_round_keeps_its_token_and_all_that_its_finishers_did) {
    static const Finisher FINISHER = {
        .address_tag = 77,
        .player = {.profile = {.name = "Zoë \"\\", .bot = true}, .tally = {1, 2, 3, 4, 5}},
        .has_record = true,
        .key = {{1, 2, 255}},
        .mode = MODE_TRAILS,
        .quit = true,
        .team = 2,
        .team_tally = {6, 7, 8, 9, 10},
        .on_ladder = true,
        .counts.of[STATISTIC_KILLS] = 11};
    Finisher finishers[] = {FINISHER, FINISHER};
    StoreRequest round = {.kind = SAVE_ROUND,
                          .save_round = {.mode = MODE_TRAILS,
                                         .options.teams = 2,
                                         .token = INT64_MIN + 1,
                                         .seconds = 1.25,
                                         .ranked = true,
                                         .is_private = true,
                                         .finishers = finishers,
                                         .count = 2}};
    StoreRequest copy = read_back(&round);
    const RoundResult *read = &copy.save_round;
    assert_true(read->token == INT64_MIN + 1 && read->seconds == 1.25 && read->ranked &&
                read->is_private);
    assert_int_equal(read->options.teams, 2);
    assert_int_equal(read->count, 2);
    assert_memory_equal(&read->finishers[1], &FINISHER, sizeof FINISHER);
    store_request_free(&copy);
}

TEST(a_checkpoint_keeps_its_moves_a_win_its_help_and_a_report_its_chat) {
    StoreRequest copy = read_back(&(StoreRequest){
        .kind = SAVE_CHECKPOINT, .save_checkpoint = {.quest = "one", .moves = (char[]){"NES"}}});
    assert_string_equal(copy.save_checkpoint.moves, "NES");
    store_request_free(&copy);
    copy = read_back(&(StoreRequest){.kind = SAVE_HELP, .save_help.quest = "one"});
    assert_string_equal(copy.save_help.quest, "one");
    copy = read_back(&(StoreRequest){.kind = SAVE_QUEST, .save_quest.helped = true});
    assert_true(copy.save_quest.helped);
    SpokenLine line = {.name = "Ada", .text = "Hello"};
    copy = read_back(
        &(StoreRequest){.kind = SAVE_REPORT, .save_report = {.lines = &line, .line_count = 1}});
    assert_int_equal(copy.save_report.line_count, 1);
    assert_string_equal(copy.save_report.lines[0].text, "Hello");
    store_request_free(&copy);
}

TEST(a_daily_win_keeps_all_that_places_it) {
    StoreRequest copy = read_back(&(StoreRequest){.kind = SAVE_DAILY,
                                                  .save_daily = {.day = 20818,
                                                                 .moves = 3,
                                                                 .par = 2,
                                                                 .helped = true,
                                                                 .won_unix = 1LL << 32,
                                                                 .is_on_its_day = true,
                                                                 .solution = (char[]){"NES"},
                                                                 .is_for_board = true}});
    const SaveDaily *read = &copy.save_daily;
    assert_true(read->day == 20818 && read->moves == 3 && read->par == 2 && read->helped);
    assert_true(read->won_unix == 1LL << 32 && read->is_on_its_day && read->is_for_board);
    assert_string_equal(read->solution, "NES");
    store_request_free(&copy);
}

TEST(a_file_that_makes_no_sense_is_refused) {
    static const char *const TEXTS[] = {"", "[]", "{\"write\": \"round\"}",
                                        "{\"write\": \"lift\", \"kind\": -1}",
                                        "{\"write\": \"achievement\", \"achievement\": 99}"};
    for (int i = 0; i < COUNT_OF(TEXTS); i++) {
        json_t *json = json_loads(TEXTS[i], 0, NULL);
        StoreRequest request;
        assert_false(write_from_json(json, &request));
        store_request_free(&request);
        json_decref(json);
    }
}

RUN_TESTS(cmocka_unit_test(a_round_keeps_its_token_and_all_that_its_finishers_did),
          cmocka_unit_test(a_checkpoint_keeps_its_moves_a_win_its_help_and_a_report_its_chat),
          cmocka_unit_test(a_daily_win_keeps_all_that_places_it),
          cmocka_unit_test(a_file_that_makes_no_sense_is_refused))
