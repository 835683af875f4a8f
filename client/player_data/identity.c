#include "player_data/identity.h"

#include "player_data/kept_maps.h"
#include "player_data/local_progress.h"
#include "system/files.h"
#include "system/name.h"
#include "system/text.h"
#include "system/translate.h"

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
        return FAIL(error, _("cannot remove %s: %s"), path.text, strerror(errno));
    }
    return true;
}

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

// A default name starts with one of these, so that it can be told from others at a glance, and
// where it is cut short. No two of them start with the same three letters.
static const char *const NAME_WORDS[] = {
    "Acorn", "Alder",  "Amber",  "Aspen",  "Badger", "Basil", "Beech",  "Birch",  "Bison", "Brook",
    "Camel", "Cedar",  "Cherry", "Clover", "Cocoa",  "Comet", "Crane",  "Daisy",  "Delta", "Dingo",
    "Dove",  "Dune",   "Eagle",  "Echo",   "Elm",    "Ember", "Falcon", "Fern",   "Finch", "Fjord",
    "Flint", "Fox",    "Frost",  "Gecko",  "Ginger", "Glade", "Goose",  "Grove",  "Gull",  "Hazel",
    "Heron", "Holly",  "Ibis",   "Iris",   "Ivy",    "Jade",  "Jay",    "Juno",   "Kelp",  "Kiwi",
    "Koala", "Lark",   "Lemon",  "Lilac",  "Llama",  "Lotus", "Lynx",   "Maple",  "Melon", "Mint",
    "Moss",  "Nectar", "Newt",   "Nova",   "Nutmeg", "Oak",   "Olive",  "Onyx",   "Opal",  "Orca",
    "Otter", "Owl",    "Panda",  "Pebble", "Pine",   "Plum",  "Poppy",  "Puffin", "Quail", "Raven",
    "Reed",  "River",  "Robin",  "Ruby",   "Sage",   "Seal",  "Sloth",  "Spruce", "Stork", "Swift",
    "Tapir", "Thyme",  "Tiger",  "Topaz",  "Tulip",  "Vole",  "Walnut", "Willow", "Wren",  "Zebra"};

void identity_name(const KeyPair *keys, const Preferences *preferences, char name[NAME_CAPACITY]) {
    Reader bits = reader_of(&keys->public, sizeof(Key));
    uint64_t number = reader_fixed(&bits, 4);
    snprintf(name, NAME_CAPACITY, "%s %04d", NAME_WORDS[number / 10000 % COUNT_OF(NAME_WORDS)],
             (int)(number % 10000));
    if (preferences->name[0]) {
        memcpy(name, preferences->name, NAME_CAPACITY);
    }
}

// An exported identity is a key file, with lines for the name and the achievements. Its last line
// has the settings, the local progress and the maps, as JSON.
static const char BELONGINGS_LABEL[] = "\nbelongings ";

// A damaged database must not trap the key, so that only sets `left_out`.
static void print_belongings(const KeyPair *keys, const Preferences *preferences, Bytes *out,
                             Error *left_out) {
    json_t *belongings = json_pack("{so}", "maps", kept_maps_export());
    Bytes settings = {0};
    preferences_print(preferences, &settings);
    json_object_set_new(belongings, "settings",
                        json_stringn((const char *)settings.data, settings.size));
    bytes_free(&settings);
    json_t *progress = NULL;
    Error cause;
    if (!local_progress_export(&keys->public, &progress, &cause)) {
        *left_out = cause;
    } else if (progress) {
        json_object_set(belongings, "progress", progress);
    }
    json_decref(progress);
    char *text = json_dumps(belongings, JSON_COMPACT);
    bytes_print(out, "%s", BELONGINGS_LABEL + 1);
    bytes_append(out, text, strlen(text));
    bytes_print(out, "\n");
    free(text);
    json_decref(belongings);
}

static bool print_identity(const KeyPair *keys, const Preferences *preferences, Bytes *out,
                           Error *left_out, Error *error) {
    AchievementSet earned = 0;
    if (!earned_load(&earned, error)) {
        return false;
    }
    bytes_print(out, "snakefold-secret-key 1\n%s\nname %s\n", key_text(&keys->secret).text,
                preferences->name);
    if (earned) {
        earned_print(earned, out);
    }
    print_belongings(keys, preferences, out, left_out);
    if (out->size > IDENTITY_MOST_BYTES) {
        return FAIL(error,
                    _("the identity is over the limit of %d bytes; move some maps out of %s"),
                    IDENTITY_MOST_BYTES, kept_maps_folder().text);
    }
    return true;
}

bool identity_export(const char *path, const KeyPair *keys, const Preferences *preferences,
                     Error *error) {
    if (access(path, F_OK) == 0) {
        return FAIL(error, _("%s already exists"), path);
    }
    Bytes text = {0};
    Error left_out = {0};
    bool good = print_identity(keys, preferences, &text, &left_out, error) &&
                file_create_whole(path, text.data, text.size, error);
    bytes_free(&text);
    if (good && left_out.text[0]) {
        return FAIL(error, _("%s has all but the local progress: %s"), path, left_out.text);
    }
    return good;
}

typedef struct {
    KeyPair keys;
    char name[NAME_CAPACITY];
    AchievementSet earned;
    // This is NULL for a file from before there were any.
    json_t *belongings;
} Identity;

static void parse_name(const char *file, char name[NAME_CAPACITY]) {
    static const char LABEL[] = "\nname ";
    const char *line = strstr(file, LABEL);
    if (!line) {
        return;
    }
    line += strlen(LABEL);
    Text typed = text_of("%.*s", (int)strcspn(line, "\r\n"), line);
    if (!name_tidy(typed.text, name, NAME_CAPACITY, &(Error){0})) {
        name[0] = '\0';
    }
}

static bool parse_identity(const char *path, char *file, Identity *identity, Error *error) {
    for (char *ending = strchr(file, '\r'); ending; ending = strchr(ending, '\r')) {
        *ending = '\n';
    }
    if (!key_pair_parse(file, &identity->keys)) {
        return FAIL(error, _("%s is not a Snakefold identity that this release can read"), path);
    }
    parse_name(file, identity->name);
    identity->earned = earned_parse(file);
    const char *line = strstr(file, BELONGINGS_LABEL);
    if (line) {
        identity->belongings = json_loads(line + strlen(BELONGINGS_LABEL),
                                          JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, NULL);
    }
    // If only the label were spoilt, the file would pass for one from before there were any.
    if (!identity->belongings && (line || strstr(file, "\"settings\":\"[snakefold]\\n"))) {
        return FAIL(error, _("%s is damaged or cut short, so nothing was imported"), path);
    }
    return true;
}

Path identity_replaced_path(const Key *key) {
    return path_of("%s.%.16s.old", key_path().text, key_text(key).text);
}

static bool replace_key(const KeyPair *old, const Preferences *preferences, const KeyPair *fresh,
                        Error *error) {
    Bytes kept = {0};
    bool good =
        print_identity(old, preferences, &kept, &(Error){0}, error) &&
        file_replace(identity_replaced_path(&old->public).text, kept.data, kept.size, error);
    bytes_free(&kept);
    Text key = text_of("snakefold-secret-key 1\n%s\n", key_text(&fresh->secret).text);
    return good && file_replace(key_path().text, key.text, strlen(key.text), error);
}

// Whatever fails, no step has taken anything away, and the import can be run again.
static bool take_identity(const Identity *identity, KeyPair *keys, Preferences *preferences,
                          Error *error) {
    const KeyPair old = *keys;
    const Preferences before = *preferences;
    Preferences after = before;
    bool is_same_player = key_equals(&old.public, &identity->keys.public);
    preferences_adopt(&after, json_string_value(json_object_get(identity->belongings, "settings")));
    // On servers, a name belongs to its key.
    bool keeps_name = is_same_player && before.name[0];
    memcpy(after.name, keeps_name ? before.name : identity->name, NAME_CAPACITY);
    char name[NAME_CAPACITY];
    identity_name(&identity->keys, &after, name);
    if (!local_progress_import(&identity->keys.public, name,
                               json_object_get(identity->belongings, "progress"), error) ||
        !kept_maps_import(json_object_get(identity->belongings, "maps"), error) ||
        !earned_add(identity->earned, error)) {
        return false;
    }
    if (!is_same_player && !replace_key(&old, &before, &identity->keys, error)) {
        return false;
    }
    *keys = identity->keys;
    *preferences = after;
    return local_progress_hand_over(&old.public, &keys->public, name, error) &&
           preferences_save(&before, &after, error) && newcomer_clear(error);
}

bool identity_import(const char *path, KeyPair *keys, Preferences *preferences, Error *error) {
    Bytes file = {0};
    Identity identity = {0};
    bool good = file_read_text(path, IDENTITY_MOST_BYTES, &file, error) &&
                parse_identity(path, (char *)file.data, &identity, error) &&
                take_identity(&identity, keys, preferences, error);
    json_decref(identity.belongings);
    bytes_free(&file);
    return good;
}
