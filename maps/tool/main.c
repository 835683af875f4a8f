#include "base/alloc.h"
#include "system/options.h"
#include "tool/commands.h"

#include <string.h>

int main(int argc, char **argv) {
    bool json = false;
    int room_size = 0;
    const Option options[] = {
        {"json", NULL, "print each result as one line of JSON", .flag = &json},
        {"room", "N", "for generate: the width of each room", .number = &room_size,
         .low = MAP_SMALLEST_SIDE, .high = MAP_LARGEST_ROOM},
    };
    const CommandLine line = {
        "snakefold-map",
        "[OPTIONS] COMMAND\n\nCommands:\n"
        "  check MAP...             find the errors in map files or stock maps\n"
        "  generate hyperbolic|cube print an arena with five or three rooms round each corner\n"
        "  run                      play the scenarios on standard input, one JSON object a line\n"
        "  verify REPLAY            play a replay, and name the first tick that differs",
        options, COUNT_OF(options), .takes_operands = true};
    int first = options_parse(&line, argc, argv);
    if (first == argc) {
        options_refuse(&line, "name a command: check, generate, run or verify");
    }
    const char *command = argv[first];
    int operands = argc - first - 1;
    if (strcmp(command, "check") == 0) {
        if (operands == 0) {
            options_refuse(&line, "check needs at least one map");
        }
        return command_check(argv + first + 1, operands, json);
    }
    if (strcmp(command, "verify") == 0) {
        if (operands != 1) {
            options_refuse(&line, "verify needs one replay");
        }
        return command_verify(argv[first + 1], json);
    }
    if (strcmp(command, "generate") == 0) {
        bool cube = operands == 1 && strcmp(argv[first + 1], "cube") == 0;
        if (!cube && (operands != 1 || strcmp(argv[first + 1], "hyperbolic") != 0)) {
            options_refuse(&line, "generate needs one word: hyperbolic or cube");
        }
        return command_generate(cube ? CURVED_CUBE : CURVED_HYPERBOLIC, room_size);
    }
    if (strcmp(command, "run") != 0) {
        options_refuse(&line, "unknown command '%s'", command);
    }
    if (operands > 0) {
        options_refuse(&line, "run takes no arguments; it reads standard input");
    }
    return command_run();
}
