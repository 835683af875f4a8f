#include "player_data/identity.h"

#include "system/files.h"
#include "system/name.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { EARNED_MOST_BYTES = 1 << 20 };

static const char EARNED_HEADER[] = "snakefold-achievements 1";
static const char EARNED_LABEL[] = "\nearned";

static Path earned_path(void) {
    return path_for_user(USER_DATA, "achievements");
}

static void earned_print(AchievementSet earned, Bytes *out) {
    bytes_print(out, "%s", EARNED_LABEL + 1);
    for (int achievement = 0; achievement < ACHIEVEMENT_COUNT; achievement++) {
        if (earned >> achievement & 1) {
            bytes_print(out, " %d", achievement);
        }
    }
    bytes_print(out, "\n");
}

AchievementSet earned_parse(const char *text) {
    AchievementSet earned = 0;
    while ((text = strstr(text, EARNED_LABEL))) {
        text += strlen(EARNED_LABEL);
        while (text[0] == ' ' && text[1] >= '0' && text[1] <= '9') {
            char *end = NULL;
            long achievement = strtol(text, &end, 10);
            if (achievement < ACHIEVEMENT_COUNT) {
                earned |= (AchievementSet)1 << achievement;
            }
            text = end;
        }
    }
    return earned;
}

bool earned_load(AchievementSet *earned, Error *error) {
    *earned = 0;
    Path path = earned_path();
    if (file_size(path.text) < 0) {
        return true;
    }
    Bytes file = {0};
    bool good = file_read_text(path.text, EARNED_MOST_BYTES, &file, error);
    if (good) {
        *earned = earned_parse((const char *)file.data);
    }
    bytes_free(&file);
    return good;
}

bool earned_add(AchievementSet fresh, Error *error) {
    if (!fresh) {
        return true;
    }
    Path path = earned_path();
    Bytes text = {0};
    if (file_size(path.text) <= 0) {
        bytes_print(&text, "%s\n", EARNED_HEADER);
    }
    earned_print(fresh, &text);
    bool good = file_append(path.text, text.data, text.size, error);
    bytes_free(&text);
    return good;
}

static Path mark_path(void) {
    return path_for_user(USER_DATA, "newcomer");
}

static bool newcomer_mark(Error *error) {
    return file_append(mark_path().text, "", 0, error);
}

bool newcomer_is_marked(void) {
    return access(mark_path().text, F_OK) == 0;
}

bool newcomer_clear(Error *error) {
    Path path = mark_path();
    if (unlink(path.text) != 0 && errno != ENOENT) {
        return FAIL(error, "cannot remove %s: %s", path.text, strerror(errno));
    }
    return true;
}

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

// An exported identity is a key file, with lines for the name and the achievements.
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
