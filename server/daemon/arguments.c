#include "daemon/arguments.h"

#include "base/alloc.h"
#include "system/name.h"
#include "system/options.h"

#include <sodium.h>
#include <string.h>

static const struct {
    const char *name;
    // NULL for a switch.
    const char *argument;
    const char *help;
    const char *keys;
} FLAGS[KEY_FLAGS] = {
    {"bind", "ADDR", "the address to listen on (default 0.0.0.0)", "server.bind"},
    {"port", "N", "the UDP port (default 8642; 0 picks one)", "server.port"},
    {"state-dir", "DIR", "for its files (default ~/.local/share/snakefold/server)",
     "server.state-dir"},
    {"name", "NAME", "the name in lists of servers", "server.name"},
    {"password-file", "FILE", "ask players for the password in this file", "server.password-file"},
    {"key-file", "FILE",
     "the server's key, made if it is missing (default: in the state directory)",
     "server.key-file"},
    {"database", "URL", "use this postgresql:// database, with any other servers on it",
     "server.database"},
    {"public-address", "HOST:PORT", "where those others send players", "server.public-address"},
    {"drain-on-stop", NULL, "on SIGTERM, let the rounds under way end first",
     "server.drain-on-stop"},
    {"mode", "MODE", "arena, survival, territory or trails, for players who ask for none",
     "game.mode"},
    {"cutting", NULL, "folds are carried, fired, and cut snakes, in every mode", "*.cutting"},
    {"handed-fruit", NULL, "add fruit that only one hand can eat, in every mode", "*.handed-fruit"},
    {"teams", "N", "play every mode in 2, 3 or 4 teams", "*.teams"},
    {"bots", "N", "fill each arena to N snakes (default 8)", "game.bots"},
    {"bot-skill", "SKILL", "easy, normal or hard (default normal)", "game.bot-skill"},
    {"speed", "SPEED", "relaxed, normal or fast (default normal)", "game.speed"},
    {"arena-size", "N", "the most snakes in one arena (default 24)", "game.arena-size"},
    {"round-seconds", "N", "the length of a round (default: each mode's own)", "*.round-seconds"},
    {"max-players", "N", "the most players and spectators (default 256)", "limits.max-players"},
    {"max-per-address", "N", "the most of them from one address (default 16)",
     "limits.max-per-address"},
    {"limit-loopback", NULL, "apply the limits for each address to loopback too",
     "limits.limit-loopback"},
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

void arguments_apply(const Arguments *given, Config *config, ConfigTable *table) {
    for (int i = 0; i < KEY_FLAGS; i++) {
        for (Setting *setting = table->keys; setting < table->keys + CONFIG_KEYS; setting++) {
            if (given->values[i] && config_key_matches(setting, FLAGS[i].keys)) {
                Error checked_already;
                setting_parse(setting, given->values[i], &checked_already);
                setting->line = 0;
                config->serves_metrics |= setting->number == &config->metrics.port;
                config->serves_web |= setting->number == &config->web.port;
            }
        }
    }
    if (given->map) {
        Setting *maps = config_key(table, path_of("%s.maps", MODE_NAMES[config->mode]).text);
        memcpy(maps->text, given->map, strlen(given->map) + 1);
        maps->line = 0;
    }
    config->settings.solo = given->solo;
    config->settings.seed = given->seed;
}

static void check_values(const CommandLine *line, const Arguments *given) {
    Config config = config_defaults();
    ConfigTable table = config_table(&config);
    Error cause;
    for (int i = 0; i < KEY_FLAGS; i++) {
        if (given->values[i] &&
            !setting_parse(config_key(&table, FLAGS[i].keys), given->values[i], &cause)) {
            options_refuse(line, "--%s %s", FLAGS[i].name, cause.text);
        }
    }
    if (given->map) {
        options_copy_text(line, "map", given->map, config.maps.rotations[MODE_ARENA],
                          MAP_LIST_CAPACITY);
    }
    const ServerSettings *settings = &config.settings;
    if (settings->arena_size != UNSET && settings->bots > settings->arena_size) {
        options_refuse(line, "--bots %d is more than --arena-size %d", settings->bots,
                       settings->arena_size);
    }
    char name[NAME_CAPACITY];
    if (!name_tidy(settings->name, name, sizeof name, &cause)) {
        options_refuse(line, "--name: %s", cause.text);
    }
}

Arguments arguments_read(int argc, char **argv) {
    enum { OWN_FLAGS = 5 };
    Arguments given = {0};
    int seed = UNSET;
    bool switches[KEY_FLAGS] = {0};
    Option options[OWN_FLAGS + KEY_FLAGS] = {
        {"config", "FILE", "read settings from this file; flags override it",
         .text = &given.config_file},
        {"check-config", NULL, "check the settings and load the maps, then exit",
         .flag = &given.check_only},
        {"map", "NAME|FILE", "a map, or several with commas to rotate (default: the mode's own)",
         .text = &given.map},
        [KEY_FLAGS +
            3] = {"solo", NULL,
                  "for local play: nobody owns a name, and servers may share the state directory",
                  .flag = &given.solo},
        {"seed", "N", "fix the game's random choices, for tests", .number = &seed,
         .high = INT32_MAX},
    };
    for (int i = 0; i < KEY_FLAGS; i++) {
        options[3 + i] = (Option){FLAGS[i].name, FLAGS[i].argument, FLAGS[i].help,
                                  FLAGS[i].argument ? NULL : &switches[i],
                                  FLAGS[i].argument ? &given.values[i] : NULL};
    }
    const CommandLine line = {"snakefold-server", "[OPTIONS]\n\nHosts Snakefold games.", options,
                              COUNT_OF(options)};
    options_parse(&line, argc, argv);
    for (int i = 0; i < KEY_FLAGS; i++) {
        given.values[i] = switches[i] ? "yes" : given.values[i];
    }
    check_values(&line, &given);
    given.seed = seed == UNSET ? randombytes_random() : (uint64_t)seed;
    return given;
}
