#include "daemon/config.h"

#include "ai/bot_ai.h"
#include "rules/match.h"
#include "system/name.h"
#include "udp/udp_listener.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

Config config_defaults(void) {
    Config config = {
        .version = 1,
        .game = {.host = "0.0.0.0", .port = DEFAULT_PORT},
        .state_directory = path_for_user(USER_DATA, "server"),

        .maps = map_lists_defaults(),
        .settings = server_settings_defaults(),
        .retention = {.days = 30, .megabytes = 1000},
        .backups = {.every = "1d", .keep = 7},
        .log_level = LEVEL_INFO,
        .metrics = {.host = "127.0.0.1", .port = 9642},
        .web = {.port = DEFAULT_PORT},
    };
    config.settings.max_names = 1000000;
    config.settings.keep_rounds = 1000000;
    config.settings.game.bots = UNSET;
    config.settings.game.seats = UNSET;
    for (int room = 0; room < MOST_STANDING_ROOMS; room++) {
        // No header can be read as this, so their keys wait until a room is named.
        snprintf(config.room_sections[room], INI_SECTION_CAPACITY, "room NAME");
        config.settings.standing_rooms[room].is_offered = true;
    }
    return config;
}

bool config_open_room(void *context, const char *name, const char *section, Error *cause) {
    Config *config = context;
    ServerSettings *settings = &config->settings;
    char tidy[NAME_CAPACITY];
    if (!name_tidy(name, tidy, sizeof tidy, cause) || strlen(tidy) >= ROOM_NAME_CAPACITY) {
        return FAIL(cause, "write [room NAME], with a name of at most %d characters and %d bytes",
                    NAME_MOST_CHARACTERS, ROOM_NAME_CAPACITY - 1);
    }
    if (server_settings_find_room(settings, tidy) >= 0) {
        return FAIL(cause, "there is a room called '%s' already", tidy);
    }
    if (settings->standing_room_count == MOST_STANDING_ROOMS) {
        return FAIL(cause, "a server has at most %d rooms", MOST_STANDING_ROOMS);
    }
    int number = settings->standing_room_count++;
    memcpy(settings->standing_rooms[number].name, tidy, strlen(tidy) + 1);
    snprintf(config->room_sections[number], INI_SECTION_CAPACITY, "%s", section);
    config->maps.room_count = settings->standing_room_count;
    return true;
}

static bool room_gives(const Config *config, ConfigTable *table, int number, const char *name) {
    return config_key(table, text_of("%s.%s", config->room_sections[number], name).text)->line != 0;
}

static void complete_room(Config *config, ConfigTable *table, int number) {
    RoomSettings *room = &config->settings.standing_rooms[number].settings;
    Mode mode =
        (Mode)(room_gives(config, table, number, "mode") ? room->mode : config->settings.game.mode);
    RoomSettings usual = server_settings_template(&config->settings, "", mode).settings;
    for (const RoomSetting *setting = ROOM_SETTINGS; setting < ROOM_SETTINGS + ROOM_SETTING_COUNT;
         setting++) {
        if (!(setting->places & IN_SERVER_CONFIG) ||
            !room_gives(config, table, number, setting->name)) {
            room_setting_set(setting, room, room_setting_get(setting, &usual));
        }
    }
    if (!room_gives(config, table, number, "arena-size")) {
        room->seats = max_int(room->seats, room->bots);
    }
    if (!room_gives(config, table, number, "bots")) {
        room->bots = min_int(room->bots, room->seats);
    }
    if (!room_gives(config, table, number, "maps")) {
        memcpy(config->maps.rotations[FIRST_ROOM_ROTATION + number], config->maps.rotations[mode],
               MAP_LIST_CAPACITY);
    }
}

void config_complete_rooms(Config *config, ConfigTable *table) {
    for (int number = 0; number < config->settings.standing_room_count; number++) {
        complete_room(config, table, number);
    }
}

#define TEXT(array) .text = (array), .capacity = sizeof(array)
#define RANGE(field, least, most) .number = &(field), .low = (least), .high = (most)

static void add_key(ConfigTable *table, Setting key) {
    assert(table->count < MOST_CONFIG_KEYS);
    table->keys[table->count++] = key;
}

static void add_room_settings(ConfigTable *table, const char *section, RoomSettings *room,
                              int places) {
    for (int i = 0; i < ROOM_SETTING_COUNT; i++) {
        if (ROOM_SETTINGS[i].places & places) {
            add_key(table, room_setting_key(&ROOM_SETTINGS[i], room, section));
        }
    }
}

static void add_mode_section(ConfigTable *table, Config *config, Mode mode) {
    const char *section = MODE_NAMES[mode];
    add_key(table, (Setting){section, "enabled", .flag = &config->settings.offers_mode[mode]});
    add_key(table, (Setting){section, "maps", TEXT(config->maps.rotations[mode])});
    add_room_settings(table, section, &config->settings.modes[mode], IN_MODE_SECTIONS);
}

static void add_room_section(ConfigTable *table, Config *config, int number) {
    const char *section = config->room_sections[number];
    RoomTemplate *room = &config->settings.standing_rooms[number];
    add_room_settings(table, section, &room->settings, IN_SERVER_CONFIG);
    add_key(table,
            (Setting){section, "maps", TEXT(config->maps.rotations[FIRST_ROOM_ROTATION + number])});
    add_key(table, (Setting){section, "map-folders", TEXT(config->maps.room_folders[number])});
    add_key(table, (Setting){section, "enabled", .flag = &room->is_offered});
}

static void add_server_keys(ConfigTable *table, Config *config) {
    ServerSettings *settings = &config->settings;
    const Setting keys[] = {
        {"server", "version", RANGE(config->version, 1, 1)},
        {"server", "name", TEXT(settings->name)},
        {"server", "motd", TEXT(settings->greeting)},
        {"server", "bind", TEXT(config->game.host)},
        {"server", "port", RANGE(config->game.port, 0, UINT16_MAX)},
        {"server", "state-dir", TEXT(config->state_directory.text)},
        {"server", "password", TEXT(settings->password)},
        {"server", "password-file", TEXT(config->password_file.text)},
        {"server", "key-file", TEXT(config->key_file.text)},
        {"server", "database", TEXT(config->database)},
        {"server", "database-file", TEXT(config->database_file.text)},
        {"server", "public-address", TEXT(config->public_address)},
        {"server", "drain-on-stop", .flag = &config->drains_on_stop},
        {"server", "drain-seconds", RANGE(settings->drain_seconds, 1, 86400)},
        {"backups", "every", TEXT(config->backups.every)},
        {"backups", "keep", RANGE(config->backups.keep, 1, 10000)},
        {"backups", "folder", TEXT(config->backups.folder.text)},
        {"limits", "max-players",
         RANGE(settings->max_players, 1, UDP_LISTENER_MOST_PEERS - LEAST_SPARE_PEERS)},
        {"limits", "max-private-rooms",
         RANGE(settings->max_private_rooms, 0, UDP_LISTENER_MOST_PEERS)},
        {"limits", "max-per-address",
         RANGE(settings->per_address.players, 1, UDP_LISTENER_MOST_PEERS)},
        {"limits", "max-names", RANGE(settings->max_names, 0, INT32_MAX)},
        {"limits", "keep-rounds", RANGE(settings->keep_rounds, 0, INT32_MAX)},
        {"limits", "limit-loopback", .flag = &settings->per_address.apply_to_loopback},
        {"game", "map-folders", TEXT(config->maps.folders)},
        {"quests", "enabled", .flag = &settings->offers_mode[MODE_QUEST]},
        {"rooms", "maps", TEXT(config->maps.rotations[ROTATION_OF_CHOICES])},
        {"rooms", "host-maps", .flag = &settings->host_maps},
        {"moderation", "moderators", TEXT(config->moderators)},
        {"moderation", "allowed-keys", TEXT(config->allowed_keys)},
        {"moderation", "votes", .flag = &settings->votes},
        {"replays", "record", .flag = &settings->record},
        {"replays", "keep-days", RANGE(config->retention.days, 0, 36500)},
        {"replays", "keep-megabytes", RANGE(config->retention.megabytes, 0, 100000000)},
        {"log", "level", .number = &config->log_level, .choices = LEVEL_NAMES},
        {"log", "format", .number = &config->log_format, .choices = FORMAT_NAMES},
        {"metrics", "enabled", .flag = &config->serves_metrics},
        {"metrics", "bind", TEXT(config->metrics.host)},
        {"metrics", "port", RANGE(config->metrics.port, 0, UINT16_MAX)},
        {"web", "enabled", .flag = &config->serves_web},
        {"web", "bind", TEXT(config->web.host)},
        {"web", "port", RANGE(config->web.port, 0, UINT16_MAX)},
        {"web", "root", TEXT(config->web_settings.root.text)},
        {"web", "certificate", TEXT(config->certificate_file.text)},
        {"web", "private-key", TEXT(config->private_key_file.text)},
        {"web", "proxies", TEXT(config->proxies)},
        {"web", "public-url", TEXT(settings->page.url)},
        {"web", "public-socket", TEXT(config->public_socket)},
    };
    for (int i = 0; i < COUNT_OF(keys); i++) {
        add_key(table, keys[i]);
    }
}

// A key that a file gives before any section is the first of its name here.
ConfigTable config_table(Config *config) {
    ConfigTable table = {0};
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        if (MODE_RULES[mode]->has_rounds) {
            add_mode_section(&table, config, (Mode)mode);
        }
    }
    add_server_keys(&table, config);
    add_room_settings(&table, "game", &config->settings.game, IN_GAME_SECTION);
    table.first_room_key = table.count;
    for (int number = 0; number < MOST_STANDING_ROOMS; number++) {
        add_room_section(&table, config, number);
    }
    return table;
}

bool config_key_matches(const Setting *setting, const char *pattern) {
    size_t dot = (size_t)(strrchr(pattern, '.') - pattern);
    return strcmp(pattern + dot + 1, setting->name) == 0 &&
           (pattern[0] == '*' ||
            (strlen(setting->section) == dot && memcmp(pattern, setting->section, dot) == 0));
}

Setting *config_key(ConfigTable *table, const char *pattern) {
    Setting *setting = table->keys;
    while (!config_key_matches(setting, pattern)) {
        setting++;
    }
    return setting;
}
