// Writing the player's files in the background.
#include "app_support/home.h"
#include "player_data/replay_recorder.h"
#include "replay/recording.h"

#include <semaphore.h>
#include <unistd.h>

typedef struct {
    sem_t disk;
    Bytes written;
    Bytes finished;
} Log;

typedef struct {
    Log *log;
    char letter;
} Letter;

// Fails on a '!'.
static bool write_letter(void *data, Error *error) {
    const Letter *letter = data;
    sem_wait(&letter->log->disk);
    sem_post(&letter->log->disk);
    bytes_append(&letter->log->written, &letter->letter, 1);
    if (letter->letter == '!') {
        return FAIL(error, "full");
    }
    return true;
}

static void finish_letter(void *data, const Error *failure) {
    const Letter *letter = data;
    bytes_print(&letter->log->finished, "%c%s", letter->letter, failure ? failure->text : "");
}

static Bytes bytes_of(const char *text) {
    Bytes bytes = {0};
    bytes_print(&bytes, "%s", text);
    return bytes;
}

TEST(a_stalled_disk_holds_up_no_call_and_loses_no_write) {
    Storage storage = {0};
    Log log = {0};
    sem_init(&log.disk, false, 0);
    for (const char *letter = "a!c"; *letter; letter++) {
        storage_add(&storage, write_letter, finish_letter, &(Letter){&log, *letter},
                    sizeof(Letter));
    }
    storage_poll(&storage);
    assert_int_equal(log.finished.size, 0);
    sem_post(&log.disk);
    storage_flush(&storage);
    bytes_put_fixed(&log.written, 0, 1);
    bytes_put_fixed(&log.finished, 0, 1);
    assert_string_equal((char *)log.written.data, "a!c");
    assert_string_equal((char *)log.finished.data, "a!fullc");
    bytes_free(&log.written);
    bytes_free(&log.finished);
    sem_destroy(&log.disk);
}

TEST(a_replay_is_written_in_order_and_never_over_another) {
    Storage storage = {0};
    Error reports[2] = {0};
    Path path = home_path("a.replay");
    for (int i = 0; i < COUNT_OF(reports); i++) {
        ReplayFile *file = replay_file_open_later(path.text, false);
        replay_file_write(file, &storage, bytes_of(i ? "three " : "one "));
        replay_file_write(file, &storage, bytes_of("two"));
        replay_file_close(file, &storage, &reports[i]);
    }
    storage_flush(&storage);
    assert_file_holds(path, "one two" REPLAY_END_MARK);
    assert_string_equal(reports[0].text, "");
    assert_non_null(strstr(reports[1].text, "File exists"));
}

TEST(a_replay_with_nothing_in_it_is_removed) {
    Storage storage = {0};
    Error error = {0};
    ReplayFile *file = replay_file_open_now(home_path("a.replay").text, &error);
    assert_non_null(file);
    replay_file_close(file, &storage, &error);
    storage_flush(&storage);
    assert_string_equal(error.text, "");
    assert_int_not_equal(access(home_path("a.replay").text, F_OK), 0);
}

TEST(a_later_recording_is_numbered_before_its_extension) {
    assert_string_equal(path_numbered("games/mine.replay", 2).text, "games/mine-2.replay");
    assert_string_equal(path_numbered("old.games/mine", 3).text, "old.games/mine-3");
}

RUN_TESTS(TEST_AT_HOME(a_stalled_disk_holds_up_no_call_and_loses_no_write),
          TEST_AT_HOME(a_replay_is_written_in_order_and_never_over_another),
          TEST_AT_HOME(a_replay_with_nothing_in_it_is_removed),
          cmocka_unit_test(a_later_recording_is_numbered_before_its_extension))
