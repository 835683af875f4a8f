// The small files of operators and players. What is accepted must survive being saved.
#include "base/alloc.h"
#include "daemon/config.h"
#include "harness/parsers.h"
#include "harness/script.h"
#include "moderation/access.h"
#include "player_data/identity.h"
#include "session/known_servers.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static Path write_file(const char *name, const char *input, size_t size) {
    Error error;
    Path path = path_for_user(USER_CONFIG, name);
    bool is_written = directory_create(path_for_user(USER_CONFIG, "").text, &error) &&
                      file_create_whole(path.text, input, size, &error);
    assert(is_written);
    return path;
}

// The rest of a server's set-up is left out, since it would look up the hosts that the input names.
static void parse_config(const char *input, size_t size) {
    Config *config = alloc_zeroed(1, sizeof *config);
    *config = config_defaults();
    ConfigTable table = config_table(config);
    NamedSections rooms = {.kind = "room", .open = config_open_room, .context = config};
    if (ini_file_read_with(write_file("input", input, size).text, table.keys, table.count, rooms,
                           &(Error){0})) {
        config_complete_rooms(config, &table);
    }
    free(config);
}

static void parse_settings(const char *input, size_t size) {
    Error error;
    Preferences usual;
    Preferences first;
    Preferences second;
    preferences_load(&usual, &error);
    write_file("settings.ini", input, size);
    preferences_load(&first, &error);
    if (!preferences_save(&usual, &first, &error)) {
        return;
    }
    preferences_load(&second, &error);
    assert(strcmp(first.name, second.name) == 0 && strcmp(first.map.text, second.map.text) == 0);
    assert(first.volume == second.volume && first.room.bots == second.room.bots);
    for (int i = 0; i < SERVERS_KEPT; i++) {
        assert(strcmp(first.favourites[i].text, second.favourites[i].text) == 0);
    }
}

static void parse_identity(const char *input, size_t size) {
    Error error;
    Preferences preferences;
    KeyPair keys = {{{1}}, {{2}}};
    preferences_load(&preferences, &error);
    if (!identity_import(write_file("input", input, size).text, &keys, &preferences, &error)) {
        return;
    }
    Path copy = path_for_user(USER_DATA, "copy");
    KeyPair again = keys;
    Preferences after = preferences;
    bool is_read_back = identity_export(copy.text, &keys, &preferences, &error) &&
                        identity_import(copy.text, &again, &after, &error);
    assert(is_read_back && key_equals(&keys.public, &again.public));
    assert(strcmp(preferences.name, after.name) == 0);
}

static void parse_keys(const char *input, size_t size) {
    Error error;
    Path path = write_file("input", input, size);
    key_pair_load(path.text, &(KeyPair){0}, &error);
    char password[PASSWORD_CAPACITY];
    password_read(path.text, password, sizeof password, &error);
    Access access = {0};
    if (key_list_load(&access.allowed, path.text, "", &error)) {
        for (int i = 0; i < access.allowed.count; i++) {
            assert(key_list_has(&access.allowed, &access.allowed.keys[i]));
        }
    }
    // A dot or a slash would make an item the name of a file.
    if (!strpbrk(input, "./")) {
        key_list_load(&access.moderators, input, "", &error);
    }
    access_free(&access);
}

static void parse_known_servers(const char *input, size_t size) {
    Error error;
    KnownServers known;
    known_servers_init(&known, write_file("input", input, size).text, "a", 1);
    KeyCheck check = known_servers_check(&known);
    if (check.accepts(check.context, &(Key){{1}}, &error)) {
        bool takes_same = check.accepts(check.context, &(Key){{1}}, &error);
        bool takes_other = check.accepts(check.context, &(Key){{2}}, &error);
        assert(takes_same && !takes_other);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Parser *const PARSERS[] = {[FILE_CONFIG] = parse_config,
                                      [FILE_SETTINGS] = parse_settings,
                                      [FILE_IDENTITY] = parse_identity,
                                      [FILE_KEYS] = parse_keys,
                                      [FILE_KNOWN_SERVERS] = parse_known_servers};
    Path folder = scratch_folder_create();
    parsers_run(PARSERS, COUNT_OF(PARSERS), data, size);
    scratch_folder_remove(&folder);
    return 0;
}
