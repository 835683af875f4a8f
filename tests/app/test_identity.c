// Taking a player's key and name to another machine.
#include "app_support/home.h"
#include "player_data/identity.h"
#include "player_data/kept_maps.h"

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

RUN_TESTS(TEST_AT_HOME(achievements_go_with_an_identity_and_none_are_lost),
          TEST_AT_HOME(a_kept_map_stays_in_its_folder_and_overwrites_nothing),
          TEST_AT_HOME(an_identity_moves_to_another_machine_and_the_old_one_can_come_back),
          TEST_AT_HOME(the_wrong_file_is_neither_overwritten_nor_imported))
