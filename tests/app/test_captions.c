// Which one message the HUD shows.
#include "support/fixtures.h"
#include "ui/captions.h"

static const float FRAME_SECONDS = 0.1f;

// Returns the texts in the order that they come to be shown, with a bar after each.
static Text shown_for(Captions *captions, Caption standing, int seconds) {
    Text all = {0};
    Text last = {0};
    for (int frame = 0; frame < 10 * seconds; frame++) {
        Caption shown = captions_advance(captions, &standing, FRAME_SECONDS);
        if (strcmp(shown.text.text, last.text) != 0) {
            text_append(&all, "%s|", shown.text.text);
        }
        last = shown.text;
    }
    return all;
}

TEST(the_most_important_comes_first_and_what_has_gone_stale_never_comes) {
    Captions captions = {0};
    captions_post(&captions, caption_of(CAPTION_RULE, "first rule"));
    captions_post(&captions, caption_of(CAPTION_RULE, "second rule"));
    captions_post(&captions, caption_of(CAPTION_FOLD, "fold"));
    captions_post(&captions, caption_of(CAPTION_NOTICE, "rating"));
    captions_post(&captions, caption_of(CAPTION_DEATH, "death"));
    assert_string_equal(shown_for(&captions, caption_of(CAPTION_HINT, "keys"), 20).text,
                        "death|rating|first rule|second rule|keys|");
}

TEST(a_newer_caption_replaces_one_of_its_kind_but_notices_wait_in_line) {
    Captions captions = {0};
    captions_post(&captions, caption_of(CAPTION_ANSWER, "unfolded"));
    captions_post(&captions, caption_of(CAPTION_ANSWER, "retro"));
    captions_post(&captions, caption_of(CAPTION_NOTICE, "rating"));
    captions_post(&captions, caption_of(CAPTION_NOTICE, "skin"));
    captions_post(&captions, caption_of(CAPTION_NOTICE, "skin"));
    assert_int_equal(captions.count, 3);
    assert_string_equal(shown_for(&captions, (Caption){0}, 10).text, "retro|rating|skin||");
}

TEST(a_notice_outlasts_a_long_delay_a_new_map_and_a_full_queue) {
    Captions captions = {0};
    captions_post(&captions, caption_of(CAPTION_NOTICE, "skin"));
    for (int i = 0; i < 2 * MOST_CAPTIONS; i++) {
        captions_post(&captions, caption_of(CAPTION_RULE, "rule %d", i));
    }
    assert_string_equal(shown_for(&captions, caption_of(CAPTION_DELAY, "offline"), 60).text,
                        "offline|");
    captions_post(&captions, caption_of(CAPTION_DEATH, "death"));
    captions_forget_play(&captions);
    assert_string_equal(shown_for(&captions, caption_of(CAPTION_LESSON, "lesson"), 10).text,
                        "skin|lesson|");
}

RUN_TESTS(cmocka_unit_test(the_most_important_comes_first_and_what_has_gone_stale_never_comes),
          cmocka_unit_test(a_newer_caption_replaces_one_of_its_kind_but_notices_wait_in_line),
          cmocka_unit_test(a_notice_outlasts_a_long_delay_a_new_map_and_a_full_queue))
