#include "app/arguments.h"

#include "app/stage.h"
#include "base/alloc.h"
#include "net/keys.h"
#include "system/name.h"
#include "system/options.h"
#include "system/text.h"

#include <stdio.h>
#include <string.h>

enum { DEFAULT_BOTS = 8, SMALLEST_WINDOW = 64, LARGEST_WINDOW = 8192 };

static void read_size(const CommandLine *line, const char *size, Arguments *given) {
    char width[16];
    size_t digits = strcspn(size, "xX");
    snprintf(width, sizeof width, "%.*s", (int)digits, size);
    if (!size[digits] || !text_to_int(width, SMALLEST_WINDOW, LARGEST_WINDOW, &given->width) ||
        !text_to_int(size + digits + 1, SMALLEST_WINDOW, LARGEST_WINDOW, &given->height)) {
        options_refuse(line, "--size takes WIDTHxHEIGHT, each from %d to %d, not '%s'",
                       SMALLEST_WINDOW, LARGEST_WINDOW, size);
    }
}

static void check_combination(const CommandLine *line, const Arguments *given) {
    const Hello *hello = &given->hello;
    bool solo = given->map || given->bots != ARGUMENT_UNSET;
    if (solo + !!given->connect + !!given->replay + !!given->status + given->lan > 1) {
        options_refuse(line, "choose one of --connect, --replay, --status, --lan, and playing "
                             "alone with --map or --bots");
    }
    if (!given->connect && (hello->opens_private_arena || hello->code[0] || given->server_key ||
                            given->password_file)) {
        options_refuse(line, "--private, --code, --server-key and --password-file need --connect");
    }
    if (hello->opens_private_arena && hello->code[0]) {
        options_refuse(line, "--private opens a new arena and --code joins one; choose one");
    }
    if (given->record && (given->replay || given->status || given->lan)) {
        options_refuse(line, "--record needs a game to record");
    }
    Key key;
    if (given->server_key && !key_from_text(given->server_key, &key)) {
        options_refuse(line, "--server-key takes 64 hexadecimal digits");
    }
}

Arguments arguments_read(int argc, char **argv) {
    static const char *const QUALITIES[] = {"low", "medium", "high", NULL};

    Arguments given = {.bots = ARGUMENT_UNSET,
                       .lan_port = DEFAULT_PORT,
                       .view = VIEW_OF_MAP,
                       .quality = ARGUMENT_UNSET,
                       .seconds = ARGUMENT_UNSET};
    const char *size = "1280x720";
    const char *name = NULL;
    const char *code = "";

    // clang-format off
    const Option options[] = {
        {"map", "NAME|FILE", "play alone on this map (default shift)", .text = &given.map},
        {"bots", "N", "when alone, fill the arena to N snakes (default 8)",
         .number = &given.bots, .high = WORLD_MOST_SNAKES},
        {"connect", "HOST[:PORT]", "join a server", .text = &given.connect},
        {"name", "NAME", "the name that others see", .text = &name},
        {"private", NULL, "open a private arena there", .flag = &given.hello.opens_private_arena},
        {"code", "CODE", "join a friend's private arena", .text = &code},
        {"spectate", NULL, "watch without playing", .flag = &given.hello.spectator},
        {"password-file", "FILE", "give the password in this file", .text = &given.password_file},
        {"server-key", "KEY", "trust this key for the server", .text = &given.server_key},
        {"status", "HOST[:PORT]", "print how a server is, and exit", .text = &given.status},
        {"lan", NULL, "list the servers on the local network, and exit", .flag = &given.lan},
        {"lan-port", "N", "the port to look on (default 8642)",
         .number = &given.lan_port, .low = 1, .high = UINT16_MAX},
        {"record", "FILE", "save a replay of the game", .text = &given.record},
        {"replay", "FILE", "watch a replay", .text = &given.replay},
        {"view", "VIEW", "surface, unfolded, first-person or retro (default: the map's)",
         .number = &given.view, .choices = VIEW_NAMES},
        {"lens", "LENS", "flat, hyperbolic or elliptic, for the unfolded and first-person views",
         .number = &given.lens, .choices = LENS_NAMES},
        {"quality", "LEVEL", "low, medium or high (default high, or medium with no GPU)",
         .number = &given.quality, .choices = QUALITIES},
        {"size", "WxH", "the window's size (default 1280x720)", .text = &size},
        {"autopilot", NULL, "let a bot steer", .flag = &given.autopilot},
        {"seconds", "S", "play this long, then exit", .number = &given.seconds, .high = 10000000},
        {"screenshot", "FILE.png", "save the last picture on exit", .text = &given.screenshot},
        {"uncapped", NULL, "draw as fast as possible", .flag = &given.uncapped},
        {"json", NULL, "print results as JSON; for a game, its rates on exit", .flag = &given.json},
    };
    // clang-format on
    const CommandLine line = {"snakefold", "[OPTIONS]\n\nPlays Snakefold.", options,
                              COUNT_OF(options)};
    options_parse(&line, argc, argv);
    options_copy_text(&line, "code", code, given.hello.code, sizeof given.hello.code);
    check_combination(&line, &given);
    Error error;
    if (name && !name_tidy(name, given.hello.name, sizeof given.hello.name, &error)) {
        options_refuse(&line, "--name: %s", error.text);
    }
    read_size(&line, size, &given);
    given.view = given.view == VIEW_OF_MAP && given.lens != LENS_FLAT ? VIEW_UNFOLDED : given.view;
    given.map = given.map ? given.map : "shift";
    given.bots = given.bots == ARGUMENT_UNSET ? DEFAULT_BOTS : given.bots;
    return given;
}
