#include "tournament/tournament_command.h"

#include "base/alloc.h"
#include "battlesnake/adapter.h"
#include "battlesnake/true_board.h"
#include "rules/match.h"
#include "rules/referee.h"
#include "system/log.h"
#include "system/options.h"
#include "system/text.h"
#include "system/words.h"
#include "tournament/league_table.h"
#include "tournament/tournament.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME_BYTES = 24 };
static const char EXEC[] = "exec:";

// This returns what follows NAME=, or else the whole word.
static const char *mind_of(const char *word) {
    size_t size = strcspn(word, "=:");
    return word[size] == '=' ? word + size + 1 : word;
}

static bool is_taken(const Tournament *tournament, const char *name) {
    for (int i = 0; i < tournament->entrant_count; i++) {
        if (strcmp(tournament->entrants[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

// With no name it gets that of its kind, and a number if that is taken.
static Entrant *enter(const CommandLine *line, Tournament *tournament, BotController controller,
                      const char *name, const char *kind) {
    if (tournament->entrant_count == MOST_ENTRANTS) {
        options_refuse(line, "a tournament has at most %d minds", MOST_ENTRANTS);
    }
    Entrant *entrant = &tournament->entrants[tournament->entrant_count];
    entrant->controller = controller;
    // It goes into the names of files.
    if (name && (!name[0] || strlen(name) > LONGEST_NAME_BYTES || !text_is_printable(name) ||
                 strchr(name, '/') || name[0] == '.' || is_taken(tournament, name))) {
        options_refuse(line,
                       "'%s' cannot be a name: each needs its own, of 1 to %d bytes, with no / and "
                       "no dot at its start",
                       name, LONGEST_NAME_BYTES);
    }
    const char *stem = name ? name : kind;
    snprintf(entrant->name, sizeof entrant->name, "%s", stem);
    for (int number = 2; is_taken(tournament, entrant->name); number++) {
        snprintf(entrant->name, sizeof entrant->name, "%s%d", stem, number);
    }
    tournament->entrant_count++;
    if (controller.command && !name) {
        log_line("%s is: %s", entrant->name, controller.command);
    }
    return entrant;
}

static void enter_mind(const CommandLine *line, Tournament *tournament, const char *word) {
    const char *mind = mind_of(word);
    Text typed_name = text_of("%.*s", (int)strcspn(word, "="), word);
    const char *name = mind == word ? NULL : typed_name.text;
    int kind = words_find(BOT_CONTROLLER_NAMES, mind);
    if (kind >= 0) {
        enter(line, tournament, (BotController){(BotControllerKind)kind}, name,
              BOT_CONTROLLER_NAMES[kind]);
    } else if (strncmp(mind, EXEC, strlen(EXEC)) == 0 && mind[strlen(EXEC)]) {
        enter(line, tournament, (BotController){BOT_CONTROLLER_PROGRAM, mind + strlen(EXEC)}, name,
              "exec");
    } else if (adapter_takes(mind)) {
        Entrant *entrant = enter(line, tournament, (BotController){BOT_CONTROLLER_PROGRAM, mind},
                                 name, "battlesnake");
        entrant->adapter = adapter_command(mind);
        entrant->controller.command = entrant->adapter;
    } else {
        options_refuse(line, "a mind is %s, exec:COMMAND or an http:// URL, not '%s'",
                       words_join(BOT_CONTROLLER_NAMES).text, mind);
    }
}

// Both lists end with NULL. It exits on wrong usage.
static void entrants_enter(const CommandLine *line, Tournament *tournament, const char **commands,
                           char **minds) {
    for (; *commands; commands++) {
        enter(line, tournament, (BotController){BOT_CONTROLLER_PROGRAM, *commands}, NULL, "exec");
    }
    if (!minds[0]) {
        for (int kind = BOT_CONTROLLER_EASY; kind <= BOT_CONTROLLER_HARD; kind++) {
            enter_mind(line, tournament, BOT_CONTROLLER_NAMES[kind]);
        }
    }
    for (; *minds; minds++) {
        enter_mind(line, tournament, *minds);
    }
}

static bool has_battlesnake(const Tournament *tournament) {
    for (int i = 0; i < tournament->entrant_count; i++) {
        if (tournament->entrants[i].adapter) {
            return true;
        }
    }
    return false;
}

// The adapter would refuse too, but only after other matches had been played for nothing.
static bool check_boards(const Tournament *tournament, Error *error) {
    bool are_true = true;
    for (int i = 0; are_true && has_battlesnake(tournament) && i < tournament->map_count; i++) {
        Referee referee;
        referee_init(&referee, tournament->maps[i].space, 1, TICKS_PER_SECOND, 0);
        match_set_mode(&referee.match, (Mode)tournament->room.mode,
                       room_settings_match_options(&tournament->room));
        are_true = true_board_check_match(&referee.match, error);
        referee_free(&referee);
    }
    return are_true;
}

// This fails if a Battlesnake server is not there.
static bool entrants_check(char **minds, Error *error) {
    for (; *minds; minds++) {
        if (adapter_takes(mind_of(*minds)) && !adapter_check(mind_of(*minds), error)) {
            return false;
        }
    }
    return true;
}

enum { MOST_JOBS = 256 };

static const char USAGE[] =
    "[OPTIONS] [[NAME=]MIND...]\n\n"
    "Plays seeded matches between minds, with no network. A MIND is easy, normal, hard, cheap,\n"
    "hard-ignoring-folds, hard-ignoring-hand, exec:COMMAND, or a Battlesnake server's URL.\n"
    "With none, the first three play.\nA round lasts 90 seconds, unless --round-seconds is given.";

typedef struct {
    const char *maps;
    char **minds;
    bool json;
    bool strict;
} Request;

enum { USUAL_ROUND_SECONDS = 90 };

static const char *usual_maps(const Tournament *tournament) {
    if (has_battlesnake(tournament)) {
        return "plane,torus";
    }
    // The arena mode and survival play well on every surface. Other modes have maps made for them.
    if (tournament->room.mode != MODE_ARENA && tournament->room.mode != MODE_SURVIVAL) {
        return MODE_RULES[tournament->room.mode]->maps;
    }
    if (tournament->room.cutting) {
        return "shears";
    }
    return tournament->room.handed_fruit ? "moebius,orchard"
                                         : "plane,sphere,torus,klein,projective,shift";
}

static Request read_arguments(int argc, char **argv, Tournament *tournament) {
    Request request = {0};
    const char *replays = NULL;
    const char *commands[MOST_ENTRANTS + 1] = {0};
    int command_count = 0;
    bool no_replays = false;

    const Option own[] = {
        {"exec", "COMMAND", "enter this program too; may be repeated", .text = commands,
         .high = MOST_ENTRANTS, .count = &command_count},
        {"map", "NAME|FILE", "maps, with commas (default: those that suit the rules)",
         .text = &request.maps},
        {"matches", "N", "for each group on each map (default 20)", .number = &tournament->matches,
         .low = 1, .high = 10000},
        {"snakes", "N", "in each match, from 1 to 8 (default 2)", .number = &tournament->snakes,
         .low = 1, .high = MOST_MATCH_SNAKES},
        {"only", "N", "play just match N", .number = &tournament->only, .low = 1,
         .high = MOST_MATCHES},
        {"strict", NULL, "fail if a program crashes, is late or prints rubbish",
         .flag = &request.strict},
        {"seed", "N", "the same seed gives the same result (default 1)",
         .number = &tournament->seed, .high = INT32_MAX},
        {"move-ms", "MS", "how long a program has for a move (default 1000)",
         .number = &tournament->move_ms, .low = 1, .high = 600000},
        {"jobs", "N", "matches at once (default: one for each core)", .number = &tournament->jobs,
         .low = 1, .high = MOST_JOBS},
        {"replays", "DIR", "default ~/.local/share/snakefold/tournaments/seed-N", .text = &replays},
        {"no-replays", NULL, "save none", .flag = &no_replays},
        {"json", NULL, "print the result as one line of JSON", .flag = &request.json},
    };
    Option options[COUNT_OF(own) + ROOM_SETTING_COUNT];
    memcpy(options, own, sizeof own);
    RoomFlags rules = {0};
    int count =
        COUNT_OF(own) + room_flags_add_options(&rules, IN_TOURNAMENT, options + COUNT_OF(own));
    const CommandLine line = {.program = "snakefold-bot tournament",
                              .usage = USAGE,
                              .options = options,
                              .option_count = count,
                              .takes_operands = true};
    request.minds = argv + options_parse(&line, argc, argv);
    room_flags_apply(&rules, &line, &tournament->room);
    entrants_enter(&line, tournament, commands, request.minds);
    if (tournament->entrant_count < 2 && tournament->snakes == 2) {
        options_refuse(&line, "a tournament needs two minds, or --snakes 1");
    }
    if (no_replays) {
        tournament->replays = (Path){0};
    } else if (replays) {
        tournament->replays = path_of("%s", replays);
    } else {
        tournament->replays =
            path_for_user(USER_DATA, path_of("tournaments/seed-%d", tournament->seed).text);
    }
    return request;
}

int tournament_command(int argc, char **argv) {
    cpu_set_t cores;
    sched_getaffinity(0, sizeof cores, &cores);
    Tournament tournament = {.room = room_settings_defaults(MODE_ARENA),
                             .move_ms = 1000,
                             .seed = 1,
                             .snakes = 2,
                             .matches = 20,
                             .jobs = min_int(CPU_COUNT(&cores), MOST_JOBS)};
    tournament.room.round_seconds = USUAL_ROUND_SECONDS;
    Request request = read_arguments(argc, argv, &tournament);
    const char *maps = request.maps ? request.maps : usual_maps(&tournament);
    if (MODE_RULES[tournament.room.mode]->options.cutting) {
        tournament.room.cutting = true;
    }
    clock_hold_stop_signals();
    Error error;
    bool good = tournament_load_maps(&tournament, maps, &error) &&
                check_boards(&tournament, &error) && entrants_check(request.minds, &error) &&
                tournament_play(&tournament, &error);
    if (good) {
        league_table_print(&tournament, request.json);
    }
    if (good && request.strict) {
        good = league_table_check_no_faults(&tournament, &error);
    }
    if (!good) {
        log_line("snakefold-bot: %s", error.text);
    }
    tournament_free(&tournament);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
