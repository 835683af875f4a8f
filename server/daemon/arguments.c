#include "daemon/arguments.h"

#include "base/alloc.h"
#include "system/name.h"
#include "system/options.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    // This is NULL for a switch.
    const char *argument;
    const char *help;
    const char *key;
} FLAGS[] = {
    {"bind", "ADDR", "the address to listen on (default 0.0.0.0)", "server.bind"},
    {"port", "N", "the UDP port (default 8642; 0 picks one)", "server.port"},
    {"state-dir", "DIR", "for its files (default ~/.local/share/snakefold/server)",
     "server.state-dir"},
    {"name", "NAME", "the name in lists of servers", "server.name"},
    {"password-file", "FILE", "ask players for the password in this file", "server.password-file"},
    {"key-file", "FILE",
     "the server's key, made at the first start (default: in the state directory)",
     "server.key-file"},
    {"database", "URL", "use this postgresql:// database, with any other servers on it",
     "server.database"},
    {"public-address", "HOST:PORT", "where those others send players", "server.public-address"},
    {"drain-on-stop", NULL, "on SIGTERM, let the rounds under way end first",
     "server.drain-on-stop"},
    {"max-players", "N", "the most players and spectators (default 256)", "limits.max-players"},
    {"max-per-address", "N", "the most of them from one address (default 16)",
     "limits.max-per-address"},
    {"limit-loopback", NULL, "apply the limits for each address to loopback too",
     "limits.limit-loopback"},
    {"host-maps", "yes|no", "let a private room's host send a map of their own (default yes)",
     "rooms.host-maps"},
    {"record", NULL, "save every round in replays/ in the state directory", "replays.record"},
    {"log-level", "LEVEL", "debug, info, warning or error (default info)", "log.level"},
    {"log-format", "FORMAT", "text, json or plain (default text)", "log.format"},
    {"metrics-port", "N", "serve /metrics, /health, /live and /ready on this TCP port",
     "metrics.port"},
    {"metrics-bind", "ADDR", "the address for those (default 127.0.0.1)", "metrics.bind"},
    {"web-port", "N", "serve the page and its WebSocket on this TCP port (0 picks one)",
     "web.port"},
    {"web-root", "DIR", "the page's folder (default: the installed one)", "web.root"},
};

_Static_assert(COUNT_OF(FLAGS) <= MOST_KEY_FLAGS, "each flag needs a place for its value");

// The value has been checked. It may be NULL, for a flag that was not given.
static void override(ConfigTable *table, const char *pattern, const char *value) {
    if (!value) {
        return;
    }
    for (Setting *key = table->keys; key < table->keys + table->count; key++) {
        if (config_key_matches(key, pattern)) {
            setting_parse(key, value, &(Error){0});
            key->line = 0;
        }
    }
}

void arguments_apply(const Arguments *given, Config *config, ConfigTable *table) {
    for (int i = 0; i < COUNT_OF(FLAGS); i++) {
        override(table, FLAGS[i].key, given->values[i]);
        if (given->values[i] && strcmp(FLAGS[i].key, "metrics.port") == 0) {
            config->serves_metrics = true;
        }
        if (given->values[i] && strcmp(FLAGS[i].key, "web.port") == 0) {
            config->serves_web = true;
        }
    }
    if (given->database[0]) {
        override(table, "server.database", given->database);
    }
    for (int i = 0; i < ROOM_SETTING_COUNT; i++) {
        // A setting that each mode has is overridden in every mode and every room.
        const char *section = ROOM_SETTINGS[i].places & IN_MODE_SECTIONS ? "*" : "game";
        override(table, text_of("%s.%s", section, ROOM_SETTINGS[i].name).text,
                 given->room.values[i]);
    }
    override(table, text_of("%s.maps", MODE_NAMES[config->settings.game.mode]).text, given->map);
    config->settings.solo = given->solo;
    config->settings.seed = given->seed;
}

static void check_values(const CommandLine *line, const Arguments *given) {
    Config config = config_defaults();
    ConfigTable table = config_table(&config);
    Error cause;
    for (int i = 0; i < COUNT_OF(FLAGS); i++) {
        if (given->values[i] &&
            !setting_parse(config_key(&table, FLAGS[i].key), given->values[i], &cause)) {
            options_refuse(line, "--%s %s", FLAGS[i].name, cause.text);
        }
    }
    if (given->map) {
        options_copy_text(line, "map", given->map, config.maps.rotations[MODE_ARENA],
                          MAP_LIST_CAPACITY);
    }
    RoomSettings *game = &config.settings.game;
    room_flags_apply(&given->room, line, game);
    if (game->seats != UNSET && game->bots > game->seats) {
        options_refuse(line, "--bots %d is more than --arena-size %d", game->bots, game->seats);
    }
    char name[NAME_CAPACITY];
    if (!name_tidy(config.settings.name, name, sizeof name, &cause)) {
        options_refuse(line, "--name: %s", cause.text);
    }
}

// Every user of the machine can read a command line, and the URL may hold a password.
static void take_database_out_of_view(Arguments *given) {
    for (int i = 0; i < COUNT_OF(FLAGS); i++) {
        const char *url = given->values[i];
        if (url && url[0] && strcmp(FLAGS[i].key, "server.database") == 0) {
            snprintf(given->database, sizeof given->database, "%s", url);
            memset((char *)url, '*', strlen(url));
            given->values[i] = NULL;
        }
    }
}

Arguments arguments_read(int argc, char **argv) {
    Arguments given = {0};
    int seed = UNSET;
    Option options[MOST_OPTIONS];
    int count = 0;
    options[count++] = (Option){"config", "FILE", "read settings from this file; flags override it",
                                .text = &given.config_file};
    options[count++] =
        (Option){"check-config", NULL, "check the settings and load the maps, then exit",
                 .flag = &given.check_only};
    options[count++] = (Option){"map", "NAME|FILE",
                                "a map, or several with commas to rotate (default: the mode's own)",
                                .text = &given.map};
    count += room_flags_add_options(&given.room, IN_SERVER_CONFIG, options + count);
    for (int i = 0; i < COUNT_OF(FLAGS); i++) {
        options[count++] =
            (Option){FLAGS[i].name, FLAGS[i].argument, FLAGS[i].help, .text = &given.values[i]};
    }
    options[count++] =
        (Option){"solo", NULL,
                 "for local play: nobody owns a name, and servers may share the state directory",
                 .flag = &given.solo};
    options[count++] = (Option){"seed", "N", "fix the game's random choices, for tests",
                                .number = &seed, .high = INT32_MAX};
    const CommandLine line = {.program = "snakefold-server",
                              .usage = "[OPTIONS]\n\nHosts Snakefold games.",
                              .options = options,
                              .option_count = count};
    options_parse(&line, argc, argv);
    check_values(&line, &given);
    take_database_out_of_view(&given);
    given.seed = seed == UNSET ? randombytes_random() : (uint64_t)seed;
    return given;
}
