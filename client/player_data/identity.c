#include "player_data/identity.h"

#include "player_data/earned.h"
#include "player_data/newcomer.h"
#include "system/name.h"

#include <unistd.h>

enum { FILE_MOST_BYTES = 4096 };

static Path key_path(void) {
    return path_for_user(USER_DATA, "player.key");
}

bool identity_load(KeyPair *keys, Error *error) {
    return directory_create(path_for_user(USER_DATA, "").text, error) &&
           (access(key_path().text, F_OK) == 0 || newcomer_mark(error)) &&
           key_pair_load(key_path().text, keys, error);
}

void identity_name(const KeyPair *keys, const Preferences *preferences, char name[NAME_CAPACITY]) {
    Reader bits = reader_of(&keys->public, sizeof(Key));
    snprintf(name, NAME_CAPACITY, "Snake %06d", (int)(reader_fixed(&bits, 4) % 1000000));
    if (preferences->name[0]) {
        memcpy(name, preferences->name, NAME_CAPACITY);
    }
}

// A key file, with lines for the name and the achievements.
bool identity_export(const char *path, const KeyPair *keys, const Preferences *preferences,
                     Error *error) {
    Bytes text = {0};
    bytes_print(&text, "snakefold-secret-key 1\n%s\nname %s\n", key_text(&keys->secret).text,
                preferences->name);
    AchievementSet earned = 0;
    bool good = earned_load(&earned, error);
    if (earned) {
        earned_print(earned, &text);
    }
    good = good && (access(path, F_OK) != 0 || FAIL(error, "%s already exists", path)) &&
           file_create_whole(path, text.data, text.size, error);
    bytes_free(&text);
    return good;
}

static void take_name(char *file, Preferences *preferences) {
    static const char LABEL[] = "\nname ";
    char *line = strstr(file, LABEL);
    char name[NAME_CAPACITY];
    Error error;
    if (line) {
        line += strlen(LABEL);
        line[strcspn(line, "\r\n")] = '\0';
    }
    snprintf(preferences->name, sizeof preferences->name, "%s",
             line && name_tidy(line, name, sizeof name, &error) ? name : "");
}

Path identity_replaced_path(const Key *key) {
    return path_of("%s.%.16s.old", key_path().text, key_text(key).text);
}

bool identity_import(const char *path, KeyPair *keys, Preferences *preferences, Error *error) {
    Preferences before = *preferences;
    Bytes file = {0};
    KeyPair fresh;
    Path kept = identity_replaced_path(&keys->public);
    bool good =
        file_read_text(path, FILE_MOST_BYTES, &file, error) &&
        (key_pair_load(path, &fresh, error) ||
         FAIL(error, "%s is not a Snakefold identity that this release can read", path)) &&
        (access(kept.text, F_OK) == 0 || identity_export(kept.text, keys, preferences, error)) &&
        earned_add(earned_parse((const char *)file.data), error) &&
        file_replace(key_path().text, file.data, file.size - 1, error);
    if (good) {
        *keys = fresh;
        take_name((char *)file.data, preferences);
    }
    bytes_free(&file);
    return good && preferences_save(&before, preferences, error) && newcomer_clear(error);
}
