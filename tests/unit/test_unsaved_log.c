// The log is all that is left of a write which the store gives up.

#include "store/store_request.h"
#include "support/fixtures.h"

#include <unistd.h>

static const NamedKey ADA = {.key = {{7}}, .name = "Ada"};

// The level of an error is always logged, so that line must not say who the player is.
static void check_log(StoreRequest request, const char *what, const char *detail,
                      const char *name) {
    FILE *log = tmpfile();
    int original = dup(STDERR_FILENO);
    dup2(fileno(log), STDERR_FILENO);
    store_request_log_unsaved(&request);
    dup2(original, STDERR_FILENO);
    close(original);
    char logged[512] = {0};
    assert_true(pread(fileno(log), logged, sizeof logged - 1, 0) > 0);
    fclose(log);
    char wanted[512];
    snprintf(wanted, sizeof wanted,
             "error: an unsaved %s was given up\ndebug: unsaved %s (%s) of key %s: %s\n", what,
             what, detail, key_text(&ADA.key).text, name);
    assert_string_equal(logged, wanted);
}

TEST(progress_that_is_given_up_is_logged_with_its_player) {
    check_log((StoreRequest){SAVE_NAME, .save_name = {ADA}}, "name", " 0", "Ada");
    check_log((StoreRequest){SAVE_ACHIEVEMENT, .save_achievement = {ADA, 3}}, "achievement",
              "number 3", "Ada");
    check_log((StoreRequest){SAVE_CHECKPOINT, .save_checkpoint = {ADA, "maze", .move_count = 9}},
              "checkpoint", "maze 9", "Ada");
    check_log((StoreRequest){SAVE_QUEST, .save_quest = {ADA, "maze", 16}}, "quest", "maze 16",
              "Ada");
    check_log((StoreRequest){SAVE_ERASURE, .save_erasure = {ADA.key}}, "erasure", " 0", "");
}

TEST(moderation_that_is_given_up_is_logged_with_its_target) {
    SanctionChange mute = {SANCTION_MUTE, {"192.0.2.1"}, "Bo", ADA};
    check_log((StoreRequest){SAVE_SANCTION, .save_sanction = {mute}}, "ban or mute", "192.0.2.1 1",
              "Bo");
    check_log((StoreRequest){SAVE_LIFT, .save_lift = mute}, "pardon", "192.0.2.1 1", "Bo");
    check_log((StoreRequest){SAVE_REPORT, .save_report = {ADA, .text = "rude", .line_count = 2}},
              "report", "rude 2", "Ada");
}

RUN_TESTS(cmocka_unit_test(progress_that_is_given_up_is_logged_with_its_player),
          cmocka_unit_test(moderation_that_is_given_up_is_logged_with_its_target))
