#include "app/arguments.h"

#include "base/alloc.h"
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

Arguments arguments_read(int argc, char **argv) {
    static const char *const QUALITIES[] = {"low", "medium", "high", NULL};
    static const char *const VIEWS[] = {"surface", NULL};
    Arguments given = {
        .bots = ARGUMENT_UNSET, .quality = ARGUMENT_UNSET, .seconds = ARGUMENT_UNSET};
    const char *size = "1280x720";
    const char *name = "Player";
    int view = 0;
    const Option options[] = {
        {"connect", "HOST[:PORT]", "join a server", .text = &given.connect},
        {"map", "NAME|FILE", "play alone on this map (default shift)", .text = &given.map},
        {"bots", "N", "when alone, fill the arena to N snakes (default 8)", .number = &given.bots,
         .high = WORLD_MOST_SNAKES},
        {"name", "NAME", "the name that others see", .text = &name},
        {"view", "surface", "how the world is shown", .number = &view, .choices = VIEWS},
        {"quality", "LEVEL", "low, medium or high (default high, or medium with no GPU)",
         .number = &given.quality, .choices = QUALITIES},
        {"size", "WxH", "the window's size (default 1280x720)", .text = &size},
        {"autopilot", NULL, "let a bot steer", .flag = &given.autopilot},
        {"seconds", "S", "play this long, then exit", .number = &given.seconds, .high = 10000000},
        {"screenshot", "FILE.png", "save the last picture on exit", .text = &given.screenshot},
        {"uncapped", NULL, "draw as fast as possible", .flag = &given.uncapped},
        {"json", NULL, "print the frame rate and upload rate on exit", .flag = &given.json},
    };
    const CommandLine line = {"snakefold", "[OPTIONS]\n\nPlays Snakefold.", options,
                              COUNT_OF(options)};
    options_parse(&line, argc, argv);
    if (given.connect && (given.map || given.bots != ARGUMENT_UNSET)) {
        options_refuse(&line,
                       "--map and --bots are for playing alone; with --connect the server chooses");
    }
    if (strlen(name) >= NAME_CAPACITY || !text_is_printable(name)) {
        options_refuse(&line, "--name takes printable text of at most %d bytes", NAME_CAPACITY - 1);
    }
    snprintf(given.name, sizeof given.name, "%s", name);
    read_size(&line, size, &given);
    given.map = given.map ? given.map : "shift";
    given.bots = given.bots == ARGUMENT_UNSET ? DEFAULT_BOTS : given.bots;
    return given;
}
