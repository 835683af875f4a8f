// Taking a player's key and name to another machine.
#include "app_support/home.h"
#include "player_data/identity.h"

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

RUN_TESTS(TEST_AT_HOME(an_identity_moves_to_another_machine_and_the_old_one_can_come_back),
          TEST_AT_HOME(the_wrong_file_is_neither_overwritten_nor_imported))
