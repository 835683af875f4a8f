#include "base/alloc.h"
#include "system/options.h"
#include "tool/commands.h"

#include <limits.h>
#include <string.h>

typedef enum {
    CHECK,
    NEW,
    SOLVE,
    REPORT,
    SEARCH,
    IMPORT,
    DAILY,
    GENERATE,
    LINK,
    UNLINK,
    RUN,
    VERIFY,
    EXPORT,
    BOARD
} Command;

static const struct {
    const char *name;
    int least_operands;
    int most_operands;
    const char *takes;
} COMMANDS[] = {[CHECK] = {"check", 1, INT_MAX, "at least one map"},
                [NEW] = {"new", 0, 1, "one file to make, or none"},
                [SOLVE] = {"solve", 1, 1, "one quest"},
                [REPORT] = {"report", 1, 1, "one quest"},
                [SEARCH] = {"search", 1, 1, "one quest to start from"},
                [IMPORT] = {"import", 1, 1, "one Sokoban file"},
                [DAILY] = {"daily", 1, 1, "one date, as YYYY-MM-DD"},
                [GENERATE] = {"generate", 1, 1, "one word: hyperbolic or cube"},
                [LINK] = {"link", 1, 1, "one map"},
                [UNLINK] = {"unlink", 1, 1, "one link, in quotes"},
                [RUN] = {"run", 0, 0, "no arguments; it reads standard input"},
                [VERIFY] = {"verify", 1, 1, "one replay"},
                [EXPORT] = {"export", 1, 1, "one replay"},
                [BOARD] = {"board", 1, 1, "one replay"}};

enum { SOLVING_MEBIBYTES = 1024, SEARCHING_MEBIBYTES = 1 };

static const char *const SYMMETRY_NAMES[] = {"none", "mirror", "turn", NULL};

static const char USAGE[] =
    "[OPTIONS] COMMAND\n\nCommands:\n"
    "  new [FILE]               start a map\n"
    "  check MAP...             find the errors in map files or stock maps\n"
    "  solve MAP                find the fewest moves that win a quest\n"
    "  report MAP               measure a quest as a puzzle, and find its spare parts\n"
    "  search MAP               rearrange a quest into a better puzzle, and print that\n"
    "  import FILE              print a level of a Sokoban collection as a quest\n"
    "  daily YYYY-MM-DD         print the daily puzzle of that date\n"
    "  generate hyperbolic|cube print an arena with five or three rooms round each corner\n"
    "  link MAP                 print the #map=... part of a link that holds the map\n"
    "  unlink TEXT              print the map in a link, given all of it or that part\n"
    "  run                      play the scenarios on standard input, one JSON object a line\n"
    "  verify REPLAY            play a replay, and name the first tick that differs\n"
    "  export REPLAY            print what a bot in one seat would have been sent, as JSON lines\n"
    "  board REPLAY             draw one tick as text";

static Command find_command(const CommandLine *line, char **words, int count) {
    if (count == 0) {
        options_refuse(
            line,
            "name a command: new, check, solve, report, search, import, daily, generate, link, "
            "unlink, run, verify, export or board");
    }
    for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (strcmp(words[0], COMMANDS[i].name) != 0) {
            continue;
        }
        if (count - 1 < COMMANDS[i].least_operands || count - 1 > COMMANDS[i].most_operands ||
            (i == GENERATE && strcmp(words[1], "cube") != 0 &&
             strcmp(words[1], "hyperbolic") != 0)) {
            options_refuse(line, "%s takes %s", words[0], COMMANDS[i].takes);
        }
        return (Command)i;
    }
    options_refuse(line, "unknown command '%s'", words[0]);
}

int main(int argc, char **argv) {
    bool json = false;
    int room_size = 0;
    int kind = MAP_ARENA;
    int level = 1;
    int memory = 0;
    int symmetry = SYMMETRY_NONE;
    PuzzleSearch search = {.seed = 1, .tries = 10000, .par = 30};
    int tick = -1;
    const char *snake = NULL;
    const Option options[] = {
        {"json", NULL, "print each result as one line of JSON", .flag = &json},
        {"kind", "KIND", "for new: arena (the default) or quest", .number = &kind,
         .choices = MAP_KIND_NAMES},
        {"memory", "MIB", "give up on a quest at this much memory (default 1024, or 1 for search)",
         .number = &memory, .low = 1, .high = 1 << 16},
        {"par", "N", "for search: the par to aim at (default 30)", .number = &search.par, .low = 1,
         .high = QUEST_MOST_MOVES},
        {"tries", "N", "for search: how many changes to try (default 10000)",
         .number = &search.tries, .low = 1, .high = INT_MAX},
        {"seed", "N", "for search: each number gives another puzzle (default 1)",
         .number = &search.seed, .high = INT_MAX},
        {"symmetry", "KIND", "for search: how walls match: none (the default), mirror or turn",
         .number = &symmetry, .choices = SYMMETRY_NAMES},
        {"level", "N", "for import: which level, counted from 1", .number = &level, .low = 1,
         .high = INT_MAX},
        {"snake", "NAME|ID", "for export (default: whoever recorded it, or else 0)",
         .text = &snake},
        {"tick", "N", "for board (default: the last but one)", .number = &tick, .high = INT_MAX},
        {"room", "N", "for generate: the width of each room", .number = &room_size,
         .low = MAP_SMALLEST_SIDE, .high = MAP_LARGEST_ROOM},
    };
    const CommandLine line = {"snakefold-map", USAGE, options, COUNT_OF(options),
                              .takes_operands = true};
    int first = options_parse(&line, argc, argv);
    char **operands = argv + first + 1;
    switch (find_command(&line, argv + first, argc - first)) {
    case CHECK:
        return command_check(operands, argc - first - 1, json);
    case NEW:
        return command_new(operands[0], (MapKind)kind);
    case SOLVE:
        return command_solve(operands[0], memory ? memory : SOLVING_MEBIBYTES, json);
    case REPORT:
        return command_report(operands[0], memory ? memory : SOLVING_MEBIBYTES, json);
    case SEARCH:
        search.symmetry = (Symmetry)symmetry;
        search.most_bytes = (size_t)(memory ? memory : SEARCHING_MEBIBYTES) << 20;
        return command_search(operands[0], &search);
    case IMPORT:
        return command_import(operands[0], level);
    case DAILY:
        return command_daily(operands[0]);
    case GENERATE:
        return command_generate(strcmp(operands[0], "cube") == 0 ? CURVED_CUBE : CURVED_HYPERBOLIC,
                                room_size);
    case LINK:
        return command_link(operands[0]);
    case UNLINK:
        return command_unlink(operands[0]);
    case VERIFY:
        return command_verify(operands[0], json);
    case EXPORT:
        return command_export(operands[0], snake);
    case BOARD:
        return command_board(operands[0], tick);
    default:
        return command_run();
    }
}
