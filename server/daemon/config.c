#include "daemon/config.h"

#include "ai/bot_ai.h"
#include "rules/match.h"
#include "system/name.h"
#include "udp/udp_listener.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_ROUND_SECONDS = 86400 };

Config config_defaults(void) {
    Config config = {
        .version = 1,
        .game = {"0.0.0.0", DEFAULT_PORT},
        .state_directory = path_for_user(USER_DATA, "server"),

        .maps = map_lists_defaults(),
        .settings = server_settings_defaults(),
        .retention = {30, 1000},
        .backups.keep = 7,
        .log_level = LEVEL_INFO,
        .metrics = {"127.0.0.1", 9642},
        .web = {"", DEFAULT_PORT},
    };
    config.settings.bots = config.settings.arena_size = UNSET;
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        config.offered[mode] = true;
    }
    // No header can be read as this, so their keys wait until a room is named.
    for (int room = 0; room < MOST_STANDING_ROOMS; room++) {
        config.rooms[room] = (RoomSection){"room NAME", true};
    }
    return config;
}

#define TEXT(array) .text = (array), .capacity = sizeof(array)
#define RANGE(field, least, most) .number = &(field), .low = (least), .high = (most)

static void lay_out_room(Setting *keys, const char *section, RoomSettings *room, bool *enabled,
                         char *maps, char *folders) {
    const Setting laid_out[ROOM_KEYS] = {
        {section, "mode", .number = &room->mode, .choices = ROUND_MODE_NAMES},
        {section, "arena-size", RANGE(room->arena_size, 1, WORLD_MOST_SNAKES)},
        {section, "bots", RANGE(room->bots, 0, WORLD_MOST_SNAKES)},
        {section, "bot-skill", .number = &room->bot_skill, .choices = SKILL_NAMES},
        {section, "speed", .number = &room->speed, .choices = SPEED_NAMES},
        {section, "round-seconds", RANGE(room->round_seconds, 1, LONGEST_ROUND_SECONDS)},
        {section, "cutting", .flag = &room->options.cutting},
        {section, "handed-fruit", .flag = &room->options.handed_fruit},
        {section, "teams", .number = &room->options.teams, .choices = TEAM_COUNT_NAMES},
        {section, "maps", .text = maps, .capacity = MAP_LIST_CAPACITY},
        {section, "map-folders", .text = folders, .capacity = ROOM_FOLDERS_CAPACITY},
        {section, "enabled", .flag = enabled}};
    memcpy(keys, laid_out, sizeof laid_out);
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
    if (settings->room_count == MOST_STANDING_ROOMS) {
        return FAIL(cause, "a server has at most %d rooms", MOST_STANDING_ROOMS);
    }
    memcpy(settings->rooms[settings->room_count].name, tidy, strlen(tidy) + 1);
    snprintf(config->rooms[settings->room_count].section, INI_SECTION_CAPACITY, "%s", section);
    config->maps.room_count = ++settings->room_count;
    return true;
}

void config_complete_rooms(Config *config, const ConfigTable *table) {
    for (int number = 0; number < config->settings.room_count; number++) {
        RoomSettings *room = &config->settings.rooms[number];
        const Setting *own = &table->keys[FIXED_KEYS + number * ROOM_KEYS];
        RoomSettings usual = server_settings_for_mode(
            &config->settings, (Mode)(own[0].line ? room->mode : config->mode));
        Setting inherited[ROOM_KEYS];
        lay_out_room(inherited, "", &usual, &(bool){true}, config->maps.rotations[usual.mode],
                     (char[1]){0});
        for (int key = 0; key < ROOM_KEYS; key++) {
            if (!own[key].line) {
                setting_copy(&inherited[key], &own[key]);
            }
        }
        room->arena_size = own[1].line ? room->arena_size : max_int(room->arena_size, room->bots);
        room->bots = own[2].line ? room->bots : min_int(room->bots, room->arena_size);
        room->closed = !config->rooms[number].enabled;
    }
}

static void lay_out_modes(Setting *next, Config *config) {
    ServerSettings *settings = &config->settings;
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        const char *section = ROUND_MODE_NAMES[mode];
        if (section[0]) {
            *next++ = (Setting){section, "enabled", .flag = &config->offered[mode]};
            *next++ = (Setting){section, "maps", TEXT(config->maps.rotations[mode])};
            *next++ = (Setting){section, "round-seconds",
                                RANGE(settings->round_seconds[mode], 1, LONGEST_ROUND_SECONDS)};
            MatchOptions *options = &settings->options[mode];
            *next++ = (Setting){section, "cutting", .flag = &options->cutting};
            *next++ = (Setting){section, "handed-fruit", .flag = &options->handed_fruit};
            *next++ =
                (Setting){section, "teams", .number = &options->teams, .choices = TEAM_COUNT_NAMES};
        }
    }
}

ConfigTable config_table(Config *config) {
    ServerSettings *settings = &config->settings;
    ConfigTable table = {{
        [MODE_KEYS] = {"server", "version", RANGE(config->version, 1, 1)},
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
        {"backups", "every", TEXT(config->backups.every)},
        {"backups", "keep", RANGE(config->backups.keep, 1, 10000)},
        {"backups", "folder", TEXT(config->backups.folder.text)},
        {"limits", "max-players",
         RANGE(settings->max_players, 1, UDP_LISTENER_MOST_PEERS - LEAST_SPARE_PEERS)},
        {"limits", "max-per-address",
         RANGE(settings->per_address.players, 1, UDP_LISTENER_MOST_PEERS)},
        {"limits", "limit-loopback", .flag = &settings->per_address.apply_to_loopback},
        {"game", "mode", .number = &config->mode, .choices = ROUND_MODE_NAMES},
        {"game", "arena-size", RANGE(settings->arena_size, 1, WORLD_MOST_SNAKES)},
        {"game", "bots", RANGE(settings->bots, 0, WORLD_MOST_SNAKES)},
        {"game", "bot-skill", .number = &settings->bot_skill, .choices = SKILL_NAMES},
        {"game", "speed", .number = &settings->speed, .choices = SPEED_NAMES},
        {"game", "map-folders", TEXT(config->maps.folders)},
        {"quests", "enabled", .flag = &config->offered[MODE_QUEST]},
        {"rooms", "maps", TEXT(config->maps.rotations[ROTATION_OF_CHOICES])},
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
    }};
    lay_out_modes(table.keys, config);
    for (int room = 0; room < MOST_STANDING_ROOMS; room++) {
        lay_out_room(&table.keys[FIXED_KEYS + room * ROOM_KEYS], config->rooms[room].section,
                     &settings->rooms[room], &config->rooms[room].enabled,
                     config->maps.rotations[FIRST_ROOM_ROTATION + room],
                     config->maps.room_folders[room]);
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
