// Which quests are suggested, and which comes next.
#include "screens/quest_list.h"
#include "support/fixtures.h"
#include "system/text.h"

// An x is a solved quest, a dot is an unsolved one, and a space starts a chapter. Each quest's id
// is its place.
static json_t *record_of(const char *progress) {
    json_t *quests = json_array();
    for (int chapter = 0; *progress; progress++) {
        if (*progress == ' ') {
            chapter++;
            continue;
        }
        json_array_append_new(
            quests, json_pack("{ss ss si}", "id", text_of("%zu", json_array_size(quests)).text,
                              "chapter", text_of("%d", chapter).text, "moves", *progress == 'x'));
    }
    return json_pack("{so}", "quests", quests);
}

TEST(several_quests_are_suggested_and_one_that_was_passed_over_waits) {
    static const struct {
        const char *progress;
        const char *suggested;
        const char *last;
        int first_choice;
    } CASES[] = {{".. .. .. ..", "0 2 4 ", "", 0},
                 {"x.x. .. x. .. .. ..", "3 4 7 8 10 ", "", 3},
                 {"x.x ..", "1 3 ", "", 3},
                 {"xx .x", "2 ", "gone", 2},
                 {"xx xx", "", "", 0},
                 {".. xx. .", "0 4 5 ", "2", 4},
                 {".. xx .", "0 4 ", "2", 2},
                 {"", "", "", 0}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        json_t *record = record_of(CASES[i].progress);
        QuestList list = quest_list_of(record);
        Text suggested = {0};
        for (int place = 0; place < list.count; place++) {
            if (list.items[place].is_suggested) {
                text_append(&suggested, "%d ", place);
            }
        }
        assert_string_equal(suggested.text, CASES[i].suggested);
        assert_int_equal(quest_list_first_choice(&list, CASES[i].last), CASES[i].first_choice);
        quest_list_free(&list);
        json_decref(record);
    }
}

static int way_from(const char *progress, int place) {
    json_t *record = record_of(progress);
    QuestList list = quest_list_of(record);
    int way = quest_list_way_to_unsolved(&list, place);
    quest_list_free(&list);
    json_decref(record);
    return way;
}

TEST(the_next_quest_is_the_next_unsolved_one_and_goes_round) {
    assert_int_equal(way_from("xx x.", 0), 3);
    assert_int_equal(way_from("x. xx", 2), 3);
    // The record may not have the latest win yet.
    assert_int_equal(way_from("xx .x", 2), 1);
}

RUN_TESTS(cmocka_unit_test(several_quests_are_suggested_and_one_that_was_passed_over_waits),
          cmocka_unit_test(the_next_quest_is_the_next_unsolved_one_and_goes_round))
