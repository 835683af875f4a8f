#include "player_data/identity.h"

#include "player_data/earned.h"
#include "player_data/newcomer.h"
#include "system/name.h"

#include <unistd.h>

enum { IDENTITY_MOST_BYTES = 4096 };

static Path key_path(void) {
    return path_for_user(USER_DATA, "player.key");
}

bool identity_load(KeyPair *keys, Error *error) {
    if (!directory_create(path_for_user(USER_DATA, "").text, error)) {
        return false;
    }
    bool is_new = access(key_path().text, F_OK) != 0;
    if (is_new && !newcomer_mark(error)) {
        return false;
    }
    return key_pair_load(key_path().text, keys, error);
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
    AchievementSet earned = 0;
    if (!earned_load(&earned, error)) {
        return false;
    }
    if (access(path, F_OK) == 0) {
        return FAIL(error, "%s already exists", path);
    }
    Bytes text = {0};
    bytes_print(&text, "snakefold-secret-key 1\n%s\nname %s\n", key_text(&keys->secret).text,
                preferences->name);
    if (earned) {
        earned_print(earned, &text);
    }
    bool good = file_create_whole(path, text.data, text.size, error);
    bytes_free(&text);
    return good;
}

static void take_name(char *file, Preferences *preferences) {
    static const char LABEL[] = "\nname ";
    preferences->name[0] = '\0';
    char *line = strstr(file, LABEL);
    if (!line) {
        return;
    }
    line += strlen(LABEL);
    line[strcspn(line, "\r\n")] = '\0';
    char name[NAME_CAPACITY];
    if (name_tidy(line, name, sizeof name, &(Error){0})) {
        snprintf(preferences->name, sizeof preferences->name, "%s", name);
    }
}

Path identity_replaced_path(const Key *key) {
    return path_of("%s.%.16s.old", key_path().text, key_text(key).text);
}

// `file` holds the text of the file at `path`.
static bool replace_identity(const char *path, Bytes *file, KeyPair *keys, Preferences *preferences,
                             Error *error) {
    KeyPair fresh;
    if (!key_pair_load(path, &fresh, error)) {
        return FAIL(error, "%s is not a Snakefold identity that this release can read", path);
    }
    Path kept = identity_replaced_path(&keys->public);
    if (access(kept.text, F_OK) != 0 && !identity_export(kept.text, keys, preferences, error)) {
        return false;
    }
    if (!earned_add(earned_parse((const char *)file->data), error) ||
        !file_replace(key_path().text, file->data, file->size - 1, error)) {
        return false;
    }
    *keys = fresh;
    take_name((char *)file->data, preferences);
    return true;
}

bool identity_import(const char *path, KeyPair *keys, Preferences *preferences, Error *error) {
    Preferences before = *preferences;
    Bytes file = {0};
    bool good = file_read_text(path, IDENTITY_MOST_BYTES, &file, error) &&
                replace_identity(path, &file, keys, preferences, error);
    bytes_free(&file);
    return good && preferences_save(&before, preferences, error) && newcomer_clear(error);
}
