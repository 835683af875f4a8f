// The automatic quality settles on the best level that is drawn in time.
#include "screens/auto_quality.h"
#include "support/fixtures.h"

static const float BUDGET = 1.0f / 60;
enum { SAMPLES_A_MINUTE = 480 };

// `costs` are the milliseconds of a frame at each level. Returns how often the level changed.
static int run(AutoQuality *quality, const float costs[3], int minutes) {
    int changes = 0;
    for (int i = 0; i < minutes * SAMPLES_A_MINUTE; i++) {
        QualityLevel before = quality->level;
        auto_quality_note(quality, costs[before] / 1000, BUDGET);
        if (quality->level != before) {
            changes++;
        }
    }
    return changes;
}

TEST(it_follows_the_frame_time_down_and_up) {
    AutoQuality quality = {QUALITY_HIGH};
    assert_int_equal(run(&quality, (float[]){15, 40, 150}, 1), 2);
    assert_int_equal(quality.level, QUALITY_LOW);
    assert_int_equal(run(&quality, (float[]){4, 11, 40}, 1), 1);
    assert_int_equal(quality.level, QUALITY_MEDIUM);
    assert_int_equal(run(&quality, (float[]){1, 2, 6}, 1), 1);
    assert_int_equal(quality.level, QUALITY_HIGH);
}

TEST(a_stall_changes_nothing) {
    AutoQuality quality = {QUALITY_HIGH};
    for (int i = 0; i < SAMPLES_A_MINUTE; i++) {
        auto_quality_note(&quality, i % 5 == 0 ? 2 : 0.01f, BUDGET);
    }
    assert_int_equal(quality.level, QUALITY_HIGH);
}

TEST(a_level_that_keeps_failing_is_seldom_tried) {
    AutoQuality quality = {QUALITY_HIGH};
    run(&quality, (float[]){2, 4, 30}, 5);
    assert_at_most(run(&quality, (float[]){2, 4, 30}, 10), 2);
    assert_int_equal(quality.level, QUALITY_MEDIUM);
}

RUN_TESTS(cmocka_unit_test(it_follows_the_frame_time_down_and_up),
          cmocka_unit_test(a_stall_changes_nothing),
          cmocka_unit_test(a_level_that_keeps_failing_is_seldom_tried))
