#include "daemon/config.h"

#include "ai/bot_ai.h"
#include "rules/match.h"
#include "udp/udp_listener.h"

#include <fnmatch.h>

enum { LONGEST_ROUND_SECONDS = 86400 };

Config config_defaults(void) {
    Config config = {
        .version = 1,
        .game = {"0.0.0.0", DEFAULT_PORT},
        .state_directory = path_for_user(USER_DATA, "server"),

        .maps = map_lists_defaults(),
        .settings = server_settings_defaults(),
        .retention = {30, 1000},
        .log_level = LEVEL_INFO,
        .metrics = {"127.0.0.1", 9642},
    };
    config.settings.bots = config.settings.arena_size = UNSET;
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        config.offered[mode] = true;
    }
    return config;
}

#define TEXT(array) .text = (array), .capacity = sizeof(array)
#define RANGE(field, least, most) .number = &(field), .low = (least), .high = (most)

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
        {"limits", "max-players",
         RANGE(settings->max_players, 1, UDP_MOST_PEERS - LEAST_SPARE_PEERS)},
        {"limits", "max-per-address", RANGE(settings->per_address.players, 1, UDP_MOST_PEERS)},
        {"limits", "limit-loopback", .flag = &settings->per_address.apply_to_loopback},
        {"game", "mode", .number = &config->mode, .choices = ROUND_MODE_NAMES},
        {"game", "arena-size", RANGE(settings->arena_size, 1, WORLD_MOST_SNAKES)},
        {"game", "bots", RANGE(settings->bots, 0, WORLD_MOST_SNAKES)},
        {"game", "bot-skill", .number = &settings->bot_skill, .choices = SKILL_NAMES},
        {"game", "speed", .number = &settings->speed, .choices = SPEED_NAMES},
        {"game", "map-folders", TEXT(config->maps.folders)},
        {"quests", "enabled", .flag = &config->offered[MODE_QUEST]},
        {"replays", "record", .flag = &settings->record},
        {"replays", "keep-days", RANGE(config->retention.days, 0, 36500)},
        {"replays", "keep-megabytes", RANGE(config->retention.megabytes, 0, 100000000)},
        {"log", "level", .number = &config->log_level, .choices = LEVEL_NAMES},
        {"log", "format", .number = &config->log_format, .choices = FORMAT_NAMES},
        {"metrics", "enabled", .flag = &config->serves_metrics},
        {"metrics", "bind", TEXT(config->metrics.host)},
        {"metrics", "port", RANGE(config->metrics.port, 0, UINT16_MAX)},
    }};
    Setting *next = table.keys;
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
    return table;
}

bool config_key_matches(const Setting *setting, const char *pattern) {
    return fnmatch(pattern, path_of("%s.%s", setting->section, setting->name).text, 0) == 0;
}

Setting *config_key(ConfigTable *table, const char *pattern) {
    Setting *setting = table->keys;
    while (!config_key_matches(setting, pattern)) {
        setting++;
    }
    return setting;
}
