// Taking a player's key and name to another machine.
#include "app_support/home.h"
#include "player_data/identity.h"
#include "player_data/kept_maps.h"
#include "player_data/replay_recorder.h"
#include "store/database.h"
#include "store/queries.h"

#include <sys/stat.h>

typedef struct {
    KeyPair keys;
    Preferences preferences;
} Self;

// As the game would find them on starting. Each machine is a directory.
static Self start_on(const char *machine) {
    setenv("XDG_DATA_HOME", home_path(machine).text, true);
    setenv("XDG_CONFIG_HOME", home_path(machine).text, true);
    Self self;
    Error error;
    assert_true(keys_start(&error));
    assert_true(preferences_load(&self.preferences, &error));
    assert_true(identity_load(&self.keys, &error));
    return self;
}

TEST(an_identity_moves_to_another_machine_and_the_old_one_can_come_back) {
    Error error;
    Path file = home_path("ada.key");
    Self ada = start_on("desk");
    SDL_strlcpy(ada.preferences.name, "Ada Løvlace", NAME_CAPACITY);
    assert_true(identity_export(file.text, &ada.keys, &ada.preferences, &error));
    struct stat status;
    assert_int_equal(stat(file.text, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);

    const Self before = start_on("laptop");
    assert_memory_not_equal(&before.keys, &ada.keys, sizeof(KeyPair));
    Self self = before;
    assert_true(identity_import(file.text, &self.keys, &self.preferences, &error));
    assert_memory_equal(&self.keys, &ada.keys, sizeof(KeyPair));
    self = start_on("laptop");
    assert_memory_equal(&self.keys, &ada.keys, sizeof(KeyPair));
    assert_string_equal(self.preferences.name, "Ada Løvlace");

    Path kept = path_of("%s.%.16s.old", path_for_user(USER_DATA, "player.key").text,
                        key_text(&before.keys.public).text);
    assert_true(identity_import(kept.text, &self.keys, &self.preferences, &error));
    self = start_on("laptop");
    assert_memory_equal(&self.keys, &before.keys, sizeof(KeyPair));
    assert_string_equal(self.preferences.name, "");
}

TEST(the_wrong_file_is_neither_overwritten_nor_imported) {
    Error error;
    const Self before = start_on("desk");
    Self self = before;
    write_text(home_path("notes"), "milk\n");
    assert_false(identity_export(home_path("notes").text, &self.keys, &self.preferences, &error));
    assert_false(identity_import(home_path("notes").text, &self.keys, &self.preferences, &error));
    assert_non_null(strstr(error.text, "not a Snakefold identity"));
    assert_false(identity_import(home_path("absent").text, &self.keys, &self.preferences, &error));
    assert_file_holds(home_path("notes"), "milk\n");
    assert_memory_equal(&self.keys, &before.keys, sizeof(KeyPair));
    self = start_on("desk");
    assert_memory_equal(&self.keys, &before.keys, sizeof(KeyPair));
}

TEST(achievements_go_with_an_identity_and_none_are_lost) {
    Error error;
    Path file = home_path("ada.key");
    Self ada = start_on("desk");
    assert_true(earned_add(1 << 2, &error) && earned_add(1 << 17 | 1, &error));
    assert_true(identity_export(file.text, &ada.keys, &ada.preferences, &error));
    Self self = start_on("laptop");
    assert_true(earned_add(1 << 5, &error));
    assert_true(identity_import(file.text, &self.keys, &self.preferences, &error));
    AchievementSet earned = 0;
    assert_true(earned_load(&earned, &error));
    assert_int_equal(earned, 1 << 17 | 1 << 5 | 1 << 2 | 1);
    assert_int_equal(earned_parse("x\r\nearned 3 99999999999999999999 4\r\nearned\n"),
                     1 << 3 | 1 << 4);
}

static Sql open_local_database(Error *error) {
    assert_true(directory_create(path_for_user(USER_DATA, "solo").text, error));
    Database *database = database_open(path_for_user(USER_DATA, "solo/snakefold.db").text, error);
    assert_non_null(database);
    return (Sql){.database = database, .error = error};
}

// The player wins a round of territory with that score, and a quest in that many moves.
static void play(const Self *self, int score, const char *quest, int moves) {
    Error error;
    Sql sql = open_local_database(&error);
    Finisher finishers[] = {
        {.player = {.profile.name = "Ada", .tally = {.score = score, .longest = score}},
         .key = self->keys.public,
         .has_record = true},
        {.player.profile = {.name = "Bot", .bot = true}}};
    RoundResult round = {.token = score,
                         .ended_unix = score,
                         .mode = MODE_TERRITORY,
                         .map = "Shift",
                         .complete = true,
                         .finishers = finishers,
                         .count = 2};
    query_save_round(&sql, &round);
    SaveQuest win = {.player = {.key = self->keys.public, .name = "Ada"}, .moves = moves};
    SDL_strlcpy(win.quest, quest, sizeof win.quest);
    query_save_quest(&sql, &win);
    sql_run(&sql,
            "INSERT INTO bests SELECT id, 'Shift', ?2 FROM players WHERE key = ?1"
            " ON CONFLICT DO UPDATE SET score = max(score, ?2)",
            "ti", key_text(&self->keys.public).text, score);
    assert_true(sql_finish(&sql));
    database_close(sql.database);
}

static void assert_progress(const Self *self, const char *wanted) {
    Error error;
    Sql sql = open_local_database(&error);
    sql_run(&sql,
            "SELECT format('%d rounds, %d listed, %d points, longest %d, best %d, %d quests in %d',"
            " rounds, (SELECT count(*) FROM results WHERE player_id = id), score, longest,"
            " (SELECT score FROM bests WHERE player_id = id), quests, quest_moves)"
            " FROM players WHERE key = ?",
            "t", key_text(&self->keys.public).text);
    assert_string_equal(sql_text(&sql, 0), wanted);
    assert_true(sql_finish(&sql));
    database_close(sql.database);
}

static void export_to(const char *name, const Self *self) {
    assert_true(
        identity_export(home_path(name).text, &self->keys, &self->preferences, &(Error){0}));
}

static void import_from(const char *path, Self *self) {
    Error error;
    if (!identity_import(path, &self->keys, &self->preferences, &error)) {
        fail_msg("%s", error.text);
    }
}

TEST(progress_is_merged_in_both_directions_and_nothing_counts_twice) {
    Self desk = start_on("desk");
    play(&desk, 100, "first", 9);
    export_to("first.key", &desk);

    Self laptop = start_on("laptop");
    const Key replaced = laptop.keys.public;
    play(&laptop, 20, "first", 7);
    for (int i = 0; i < 2; i++) {
        import_from(home_path("first.key").text, &laptop);
        assert_progress(&laptop,
                        "2 rounds, 2 listed, 120 points, longest 100, best 100, 1 quests in 7");
    }
    play(&laptop, 3, "second", 30);
    export_to("second.key", &laptop);

    desk = start_on("desk");
    play(&desk, 4000, "first", 8);
    import_from(home_path("second.key").text, &desk);
    import_from(home_path("first.key").text, &desk);
    const char *all = "4 rounds, 4 listed, 4123 points, longest 4000, best 4000, 2 quests in 37";
    assert_progress(&desk, all);
    export_to("third.key", &desk);

    laptop = start_on("laptop");
    import_from(home_path("third.key").text, &laptop);
    assert_progress(&laptop, all);
    import_from(identity_replaced_path(&replaced).text, &laptop);
    assert_true(key_equals(&laptop.keys.public, &replaced));
    assert_progress(&laptop, all);
}

static void change_quests(const char *statement) {
    Sql sql = open_local_database(&(Error){0});
    sql_script(&sql, statement);
    assert_true(sql_finish(&sql));
    database_close(sql.database);
}

TEST(marks_of_help_go_along_and_a_win_without_help_is_the_better_one) {
    Self desk = start_on("desk");
    play(&desk, 1, "a", 5);
    play(&desk, 2, "b", 5);
    play(&desk, 3, "c", 9);
    change_quests("UPDATE quests SET helped = quest != 'c', help_taken = quest = 'a'");
    export_to("ada.key", &desk);
    Self laptop = start_on("laptop");
    play(&laptop, 4, "b", 9);
    play(&laptop, 5, "c", 5);
    change_quests("UPDATE quests SET helped = quest = 'c'");
    import_from(home_path("ada.key").text, &laptop);
    Sql sql = open_local_database(&(Error){0});
    sql_run(&sql,
            "SELECT group_concat(format('%s %d %d %d', quest, moves, helped, help_taken), ', ')"
            " FROM (SELECT * FROM quests ORDER BY quest)",
            "");
    assert_string_equal(sql_text(&sql, 0), "a 5 1 1, b 9 0 0, c 9 0 0");
    assert_true(sql_finish(&sql));
    database_close(sql.database);
}

TEST(the_whole_history_goes_along_and_stays_in_order_of_time) {
    Self desk = start_on("desk");
    for (int score = 1; score <= 21; score++) {
        play(&desk, score, "first", 9);
    }
    export_to("ada.key", &desk);
    Self laptop = start_on("laptop");
    play(&laptop, 100, "first", 9);
    import_from(home_path("ada.key").text, &laptop);
    assert_progress(&laptop,
                    "22 rounds, 22 listed, 331 points, longest 100, best 100, 1 quests in 9");
    Sql sql = open_local_database(&(Error){0});
    sql_run(&sql,
            "SELECT score, unixepoch(ended_at) FROM results JOIN rounds ON id = round_id"
            " WHERE bot = 0 ORDER BY round_id DESC",
            "");
    assert_int_equal(sql_int(&sql, 0), 100);
    assert_int_equal(sql_int(&sql, 1), 100);
    assert_true(sql_finish(&sql));
    database_close(sql.database);
}

// This imports ada.key on a new machine, with the byte before `place` changed.
static bool import_changed(const char *machine, const char *place, char byte) {
    Bytes file = {0};
    assert_true(file_read_text(home_path("ada.key").text, 1 << 20, &file, &(Error){0}));
    strstr((char *)file.data, place)[-1] = byte;
    write_text(home_path("changed.key"), (const char *)file.data);
    bytes_free(&file);
    Self self = start_on(machine);
    return identity_import(home_path("changed.key").text, &self.keys, &self.preferences,
                           &(Error){0});
}

TEST(a_file_that_an_editor_has_changed_is_imported_whole_or_not_at_all) {
    Self desk = start_on("desk");
    desk.preferences.volume = 10;
    export_to("ada.key", &desk);
    assert_true(import_changed("laptop", "belongings", '\r'));
    assert_int_equal(start_on("laptop").preferences.volume, 10);
    assert_false(import_changed("phone", "{\"maps\"", '\t'));
}

TEST(a_map_with_zero_bytes_does_not_spoil_an_export) {
    Self desk = start_on("desk");
    assert_true(directory_create(path_for_user(USER_DATA, "maps").text, &(Error){0}));
    assert_true(
        file_replace(path_for_user(USER_DATA, "maps/cut.map").text, "name\0\0", 6, &(Error){0}));
    export_to("ada.key", &desk);
    Self laptop = start_on("laptop");
    import_from(home_path("ada.key").text, &laptop);
    assert_int_equal(file_size(path_for_user(USER_DATA, "maps/cut.map").text), 6);
}

TEST(settings_and_maps_go_along_and_replace_nothing_that_was_chosen) {
    Self desk = start_on("desk");
    desk.preferences.volume = 10;
    desk.preferences.steady_camera = true;
    bindings_set(&desk.preferences.bindings, ACTION_BOOST, 0, SDL_SCANCODE_B);
    servers_remember(desk.preferences.favourites, "desk.example");
    assert_true(directory_create(path_for_user(USER_DATA, "maps").text, &(Error){0}));
    write_text(path_for_user(USER_DATA, "maps/my-map.map"), "from the desk");
    export_to("ada.key", &desk);

    Self laptop = start_on("laptop");
    laptop.preferences.volume = 90;
    servers_remember(laptop.preferences.favourites, "laptop.example");
    import_from(home_path("ada.key").text, &laptop);
    import_from(home_path("ada.key").text, &laptop);
    laptop = start_on("laptop");
    assert_int_equal(laptop.preferences.volume, 90);
    assert_true(laptop.preferences.steady_camera);
    assert_int_equal(laptop.preferences.bindings.keys[ACTION_BOOST][0], SDL_SCANCODE_B);
    assert_string_equal(laptop.preferences.favourites[0].text, "laptop.example");
    assert_string_equal(laptop.preferences.favourites[1].text, "desk.example");
    assert_string_equal(laptop.preferences.favourites[2].text, "");
    assert_file_holds(path_for_user(USER_DATA, "maps/my-map.map"), "from the desk");
}

TEST(a_released_identity_is_imported_and_a_damaged_one_changes_nothing) {
    Self self = start_on("desk");
    play(&self, 5, "first", 9);
    import_from(RELEASED_DIRECTORY "/c791d5b/identity", &self);
    assert_memory_equal(key_text(&self.keys.secret).text, "7e6fbe26", 8);
    static const char *const DAMAGED[] = {
        "{\"progress\":{", "{\"progress\":{\"quests\":[\"[\"]}}",
        "{\"progress\":{\"totals\":{\"rounds\":{\"1\":7,\"2\":9223372036854775807}}}}"};
    for (int i = 0; i < COUNT_OF(DAMAGED); i++) {
        write_text(home_path("damaged.key"),
                   text_of("snakefold-secret-key 1\n%064d\nbelongings %s\n", 1, DAMAGED[i]).text);
        assert_false(identity_import(home_path("damaged.key").text, &self.keys, &self.preferences,
                                     &(Error){0}));
        self = start_on("desk");
        assert_progress(&self, "1 rounds, 1 listed, 5 points, longest 5, best 5, 1 quests in 9");
    }
}

TEST(a_damaged_database_does_not_keep_the_key_from_being_exported) {
    Self desk = start_on("desk");
    play(&desk, 5, "first", 9);
    write_text(path_for_user(USER_DATA, "solo/snakefold.db"), "milk\n");
    Error error;
    assert_false(identity_export(home_path("ada.key").text, &desk.keys, &desk.preferences, &error));
    assert_non_null(strstr(error.text, "all but the local progress"));
    Self laptop = start_on("laptop");
    import_from(home_path("ada.key").text, &laptop);
    assert_memory_equal(&laptop.keys, &desk.keys, sizeof(KeyPair));
}

TEST(two_games_that_start_in_one_second_are_both_recorded) {
    const Path first = path_for_user(USER_DATA, "replays/auto-20240131-235900-Shift.replay");
    const Path second = path_for_user(USER_DATA, "replays/auto-20240131-235900-Shift_2.replay");
    const char *const texts[] = {"first", "second"};
    Storage storage = {0};
    Error report = {0};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        ReplayFile *file = replay_file_open_later(first.text, true);
        Bytes bytes = {0};
        bytes_print(&bytes, "%s", texts[i]);
        replay_file_write(file, &storage, bytes);
        replay_file_close(file, &storage, &report);
    }
    storage_flush(&storage);
    assert_string_equal(report.text, "");
    assert_true(file_size(first.text) > 0);
    assert_int_equal(file_size(second.text) - file_size(first.text),
                     strlen(texts[1]) - strlen(texts[0]));
    assert_true(replay_is_automatic(&second));
}

TEST(a_kept_replay_is_no_longer_automatic_and_overwrites_nothing) {
    start_on("desk");
    const Path automatic = path_for_user(USER_DATA, "replays/auto-20240131-235900-Shift.replay");
    assert_true(directory_create(replay_directory().text, &(Error){0}));
    write_text(automatic, "first");
    Path kept = automatic;
    assert_true(replay_switch_keeping(&kept, &(Error){0}));
    assert_true(replay_is_kept(&kept) && !replay_is_automatic(&kept));
    write_text(automatic, "second");
    assert_false(replay_switch_keeping(&kept, &(Error){0}));
    assert_file_holds(kept, "first");
    assert_file_holds(automatic, "second");
}

TEST(a_kept_map_stays_in_its_folder_and_overwrites_nothing) {
    start_on("desk");
    static const char *const CONTENTS[] = {"first", "second", "first"};
    Path paths[3];
    for (int i = 0; i < 3; i++) {
        Bytes text = {0};
        bytes_print(&text, "%s", CONTENTS[i]);
        assert_true(kept_maps_add("../../My map", &text, &paths[i], &(Error){0}));
        bytes_free(&text);
    }
    assert_string_equal(paths[0].text, path_for_user(USER_DATA, "maps/my-map.map").text);
    assert_string_equal(paths[2].text, paths[0].text);
    assert_int_equal(file_size(paths[0].text), strlen("first"));
    assert_int_equal(file_size(paths[1].text), strlen("second"));
}

static void win_day(const Self *self, SaveDaily win) {
    Error error;
    Sql sql = open_local_database(&error);
    win.player = named_key_of(&self->keys.public, "Ada");
    query_save_daily(&sql, &win);
    assert_true(sql_finish(&sql));
    database_close(sql.database);
}

TEST(daily_wins_are_merged_so_that_the_best_and_the_streak_both_stay) {
    Self ada = start_on("desk");
    win_day(&ada, (SaveDaily){.day = 1, .moves = 4, .par = 3, .is_on_its_day = true});
    win_day(&ada, (SaveDaily){.day = 2, .moves = 2, .par = 2, .solution = (char[]){"NE"}});
    win_day(&ada, (SaveDaily){.day = 3, .moves = 9, .par = 5, .helped = true});
    win_day(&ada, (SaveDaily){.day = 2, .moves = 1, .helped = true});
    export_to("ada.key", &ada);
    Self self = start_on("laptop");
    win_day(&self, (SaveDaily){.day = 1, .moves = 3, .par = 3, .solution = (char[]){"SSS"}});
    win_day(&self, (SaveDaily){.day = 2, .moves = 1, .helped = true, .is_on_its_day = true});
    import_from(home_path("ada.key").text, &self);
    import_from(home_path("ada.key").text, &self);

    Error error;
    Sql sql = open_local_database(&error);
    ReadDaily read = {.player = ada.keys.public, .day = 2};
    query_read_daily(&sql, &read);
    assert_true(sql_finish(&sql));
    database_close(sql.database);
    assert_non_null(strstr(read.result.json, "[[3,9,5,1,0],[2,2,2,0,1],[1,3,3,0,1]]"));
    assert_non_null(strstr(read.result.json, "[[1,\"SSS\"],[2,\"NE\"]]"));
    assert_non_null(strstr(read.result.json, "\"players\":1,"));
    free(read.result.json);
}

RUN_TESTS(TEST_AT_HOME(daily_wins_are_merged_so_that_the_best_and_the_streak_both_stay),
          TEST_AT_HOME(a_file_that_an_editor_has_changed_is_imported_whole_or_not_at_all),
          TEST_AT_HOME(the_whole_history_goes_along_and_stays_in_order_of_time),
          TEST_AT_HOME(marks_of_help_go_along_and_a_win_without_help_is_the_better_one),
          TEST_AT_HOME(a_map_with_zero_bytes_does_not_spoil_an_export),
          TEST_AT_HOME(a_damaged_database_does_not_keep_the_key_from_being_exported),
          TEST_AT_HOME(progress_is_merged_in_both_directions_and_nothing_counts_twice),
          TEST_AT_HOME(settings_and_maps_go_along_and_replace_nothing_that_was_chosen),
          TEST_AT_HOME(a_released_identity_is_imported_and_a_damaged_one_changes_nothing),
          TEST_AT_HOME(two_games_that_start_in_one_second_are_both_recorded),
          TEST_AT_HOME(a_kept_replay_is_no_longer_automatic_and_overwrites_nothing),
          TEST_AT_HOME(achievements_go_with_an_identity_and_none_are_lost),
          TEST_AT_HOME(a_kept_map_stays_in_its_folder_and_overwrites_nothing),
          TEST_AT_HOME(an_identity_moves_to_another_machine_and_the_old_one_can_come_back),
          TEST_AT_HOME(the_wrong_file_is_neither_overwritten_nor_imported))
