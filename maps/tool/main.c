#include "base/alloc.h"
#include "system/options.h"
#include "tool/commands.h"

#include <string.h>

int main(int argc, char **argv) {
    bool json = false;
    const Option options[] = {
        {"json", NULL, "print each result as one line of JSON", .flag = &json},
    };
    const CommandLine line = {
        "snakefold-map",
        "[OPTIONS] COMMAND\n\nCommands:\n"
        "  check MAP...             find the errors in map files or stock maps\n"
        "  run                      play the scenarios on standard input, one JSON object a line\n"
        "  verify REPLAY            play a replay, and name the first tick that differs",
        options, COUNT_OF(options), .takes_operands = true};
    int first = options_parse(&line, argc, argv);
    if (first == argc) {
        options_refuse(&line, "name a command: check, run or verify");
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
    if (strcmp(command, "run") != 0) {
        options_refuse(&line, "unknown command '%s'", command);
    }
    if (operands > 0) {
        options_refuse(&line, "run takes no arguments; it reads standard input");
    }
    return command_run();
}
