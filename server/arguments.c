#include "server/arguments.h"

#include "ai/mind.h"
#include "base/alloc.h"
#include "base/numbers.h"
#include "net/udp_transport.h"
#include "system/name.h"
#include "system/options.h"

#include <sodium.h>

enum { DEFAULT_ARENA_SIZE = 24, DEFAULT_BOTS = 8, DEFAULT_PER_ADDRESS = 16, UNSET = -1 };

static void fill_in_defaults(const CommandLine *line, ServerSettings *settings) {
    settings->survival_seconds = settings->round_seconds == UNSET ? 90 : settings->round_seconds;
    settings->round_seconds = settings->round_seconds == UNSET ? 180 : settings->round_seconds;
    if (settings->arena_size == UNSET) {
        settings->arena_size = max_int(DEFAULT_ARENA_SIZE, settings->bots);
    }
    if (settings->bots == UNSET) {
        settings->bots = min_int(DEFAULT_BOTS, settings->arena_size);
    }
    if (settings->bots > settings->arena_size) {
        options_refuse(line, "--bots %d is more than --arena-size %d", settings->bots,
                       settings->arena_size);
    }
}

Arguments arguments_read(int argc, char **argv) {
    static const char *const MODES[] = {"arena", "survival", NULL};
    Arguments given = {.bind = "0.0.0.0",
                       .port = DEFAULT_PORT,
                       .maps = {"shift", "shift, torus, klein, sphere, projective, plane"},
                       .settings = {.bots = UNSET,
                                    .bot_skill = SKILL_NORMAL,
                                    .arena_size = UNSET,
                                    .max_players = 256,
                                    .per_address = {DEFAULT_PER_ADDRESS},
                                    .round_seconds = UNSET}};
    ServerSettings *settings = &given.settings;
    const char *state_directory = NULL;
    const char *name = "Snakefold server";
    int mode = 0;
    int seed = UNSET;
    const Option options[] = {
        {"bind", "ADDR", "the address to listen on (default 0.0.0.0)", .text = &given.bind},
        {"port", "N", "the UDP port (default 8642; 0 picks one)", .number = &given.port,
         .high = UINT16_MAX},
        {"state-dir", "DIR", "for its files (default ~/.local/share/snakefold/server)",
         .text = &state_directory},
        {"name", "NAME", "the name in lists of servers", .text = &name},
        {"password-file", "FILE", "ask players for the password in this file",
         .text = &given.password_file},
        {"map", "NAME|FILE", "a map, or several with commas to rotate (default shift)",
         .text = &given.map},
        {"mode", "MODE", "arena or survival, for players who ask for neither", .number = &mode,
         .choices = MODES},
        {"bots", "N", "fill each arena to N snakes (default 8)", .number = &settings->bots,
         .high = WORLD_MOST_SNAKES},
        {"bot-skill", "SKILL", "easy, normal or hard (default normal)",
         .number = &settings->bot_skill, .choices = SKILL_NAMES},
        {"arena-size", "N", "the most snakes in one arena (default 24)",
         .number = &settings->arena_size, .low = 1, .high = WORLD_MOST_SNAKES},
        {"max-players", "N", "the most players and spectators (default 256)",
         .number = &settings->max_players, .low = 1, .high = UDP_MOST_PEERS - LEAST_SPARE_PEERS},
        {"max-per-address", "N", "the most of them from one address (default 16)",
         .number = &settings->per_address.players, .low = 1, .high = UDP_MOST_PEERS},
        {"limit-loopback", NULL, "apply the limits for each address to loopback too",
         .flag = &settings->per_address.apply_to_loopback},
        {"round-seconds", "N", "the length of a round (default 180, or 90 in survival)",
         .number = &settings->round_seconds, .low = 1, .high = 86400},
        {"record", NULL, "save every round in replays/ in the state directory",
         .flag = &given.record},
        {"solo", NULL,
         "for local play: nobody owns a name, and servers may share the state directory",
         .flag = &settings->solo},
        {"seed", "N", "fix the game's random choices, for tests", .number = &seed,
         .high = INT32_MAX},
    };
    const CommandLine line = {"snakefold-server", "[OPTIONS]\n\nHosts Snakefold games.", options,
                              COUNT_OF(options)};
    options_parse(&line, argc, argv);
    fill_in_defaults(&line, settings);
    settings->mode = (Mode)mode;
    if (given.map) {
        options_copy_text(&line, "map", given.map,
                          mode == MODE_ARENA ? given.maps.arena : given.maps.survival,
                          MAP_LIST_CAPACITY);
    }
    Error error;
    if (!name_tidy(name, settings->name, sizeof settings->name, &error)) {
        options_refuse(&line, "--name: %s", error.text);
    }
    given.state_directory =
        state_directory ? path_of("%s", state_directory) : path_for_user(USER_DATA, "server");
    settings->seed = seed == UNSET ? randombytes_random() : (uint64_t)seed;
    return given;
}
