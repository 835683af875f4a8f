// Which names are allowed, and which pass for each other.
#include "support/fixtures.h"
#include "system/name.h"
#include "system/text.h"

static bool are_one_name(const char *first, const char *second) {
    char skeletons[2][NAME_SKELETON_CAPACITY];
    for (int i = 0; i < 2; i++) {
        char name[NAME_CAPACITY];
        Error error;
        assert_true(name_tidy(i ? second : first, name, sizeof name, &error));
        name_skeleton(name, skeletons[i]);
    }
    return strcmp(skeletons[0], skeletons[1]) == 0;
}

TEST(look_alikes_are_one_name) {
    static const char *const PAIRS[][2] = {
        {"Alice", "ALICE"},
        {"Alice", "Ali\u200Bce"},
        {"Alice", "Alice\u3164"},
        {"Alice", "A\u00ADlice"},
        {"Alice", "Alice\u0301"},
        {"Alice", "Álicé"},
        {"Alice", "Alice\u0E48"},
        {"Alice", "Ａｌｉｃｅ"},
        {"Alice", "A lice\u2800"},
        {"Alice", "AIice"},
        {"Alice", "Аliсе"},
        {"Alice", "Alice\U000E0041"},
        {"Straße", "STRASSE"},
        {"Иван", "иВАН\u0301"},
        {"龍", "龍\uFE0F\u0301"},
        {"Bob", "\u0392\u03BFb"},
        {"viper", "\u03BDiper"},
        {"Nat", "\u039Dat"},
        {"Guy", "G\u03C5y"},
        {"yan", "\u03B3an"},
        {"Cj", "\u03F9\u03F3"},
        {"Vic", "\u0474i\u03F2"},
        {"علي", "ع\u064Eلي"},
        {"דן", "ד\u05B8ן"},
        {"राम", "राम\u0951"},
        {"かき", "かき\u302A"},
        {"ADA", "\u13AA\u13A0\u13AA"},
        {"Sam", "\uA4E2a\u1D0D"},
        {"Joshua", "J\u0585s\u0570\u057Da"},
        {"Tom", "\u2CA6\u2C9Fm"},
        {"Bob", "B\u0966\u0184"},
        {"Rosa", "\u0280\u1D0F\uA731\u0251"},
        {"Eve", "\u2D39\u2D38e"},
        {"Max", "Ma\u00D7"},
        {"Mia", "\U00010311\u2223a"},
        {"タロー", "夕口一"},
        {"Guy", "\u050Cuy"},
        {"Zoe", "Z\u3007\u212E"},
    };
    for (int i = 0; i < COUNT_OF(PAIRS); i++) {
        if (!are_one_name(PAIRS[i][0], PAIRS[i][1])) {
            fail_msg("pair %d: %s can pass for %s", i, PAIRS[i][1], PAIRS[i][0]);
        }
    }
}

TEST(different_words_in_any_script_are_different_names) {
    static const char *const PAIRS[][2] = {
        {"Alice", "Alica"}, {"राम", "रमा"}, {"कुल", "कल"},     {"มา", "ม้า"}, {"かき", "かぎ"},
        {"민수", "민서"},   {"علي", "عمر"}, {"小龙", "小虎"}, {"🐍", "🐉"},   {"Bot 1", "Bot 11"},
    };
    for (int i = 0; i < COUNT_OF(PAIRS); i++) {
        assert_false(are_one_name(PAIRS[i][0], PAIRS[i][1]));
    }
}

TEST(a_name_is_tidied_or_refused) {
    char name[NAME_CAPACITY];
    Error error;
    assert_true(name_tidy("  Zoe\u0308 \u00A0 Ng ", name, sizeof name, &error));
    assert_string_equal(name, "Zoë Ng");
    static const char *const REFUSED[] = {"",
                                          "  ",
                                          "\u200B\u3164",
                                          "a\nb",
                                          "a\x1B[0m",
                                          "\xFF",
                                          "a\xE2\x80\xAE\x62\xE2\x80\xAC",
                                          "z\u0301\u0302\u0303\u0304\u0305",
                                          "123456789012345678901234567890123"};
    for (int i = 0; i < COUNT_OF(REFUSED); i++) {
        assert_false(name_tidy(REFUSED[i], name, sizeof name, &error));
    }
}

TEST(a_text_that_is_too_long_ends_on_a_whole_character) {
    Text text = text_of("%*s", TEXT_CAPACITY - 5, "");
    text_append(&text, "%s", "a\u00e9\u00e9");
    assert_string_equal(text.text + TEXT_CAPACITY - 5, "a\u00e9");
}

RUN_TESTS(cmocka_unit_test(a_text_that_is_too_long_ends_on_a_whole_character),
          cmocka_unit_test(look_alikes_are_one_name),
          cmocka_unit_test(different_words_in_any_script_are_different_names),
          cmocka_unit_test(a_name_is_tidied_or_refused))
