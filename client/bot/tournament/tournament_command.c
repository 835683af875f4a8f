#include "tournament/tournament_command.h"

#include "base/alloc.h"
#include "rules/match.h"
#include "system/log.h"
#include "system/options.h"
#include "tournament/league_table.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_JOBS = 256, MOST_MATCHES = 1000000 };

static const char USAGE[] =
    "[OPTIONS] [MIND...]\n\n"
    "Plays seeded duels between each pair of minds, with no network. A MIND is easy, normal,\n"
    "hard, cheap, hard-ignoring-folds, hard-ignoring-hand or exec:COMMAND. With none, the\n"
    "first three play.";

static void enter(const CommandLine *line, Tournament *tournament, BotController controller) {
    if (tournament->entrant_count == MOST_ENTRANTS) {
        options_refuse(line, "a tournament has at most %d minds", MOST_ENTRANTS);
    }
    int namesakes = 0;
    for (int i = 0; i < tournament->entrant_count; i++) {
        namesakes += tournament->entrants[i].controller.kind == controller.kind;
    }
    Entrant *entrant = &tournament->entrants[tournament->entrant_count++];
    entrant->controller = controller;
    snprintf(entrant->name, sizeof entrant->name, "%s%.0d",
             controller.command ? "exec" : BOT_CONTROLLER_NAMES[controller.kind],
             namesakes ? namesakes + 1 : 0);
    if (controller.command) {
        log_line("%s is: %s", entrant->name, controller.command);
    }
}

static BotController bot_controller_named(const CommandLine *line, const char *word) {
    static const char EXEC[] = "exec:";
    if (strncmp(word, EXEC, strlen(EXEC)) == 0 && word[strlen(EXEC)]) {
        return (BotController){BOT_CONTROLLER_PROGRAM, word + strlen(EXEC)};
    }
    for (int kind = 0; BOT_CONTROLLER_NAMES[kind]; kind++) {
        if (strcasecmp(word, BOT_CONTROLLER_NAMES[kind]) == 0) {
            return (BotController){(BotControllerKind)kind};
        }
    }
    options_refuse(line,
                   "a mind is easy, normal, hard, cheap, hard-ignoring-folds, hard-ignoring-hand "
                   "or exec:COMMAND, not '%s'",
                   word);
}

static void enter_all(const CommandLine *line, Tournament *tournament, const char **commands,
                      char **words) {
    for (; *commands; commands++) {
        enter(line, tournament, (BotController){BOT_CONTROLLER_PROGRAM, *commands});
    }
    for (BotControllerKind kind = BOT_CONTROLLER_EASY; !words[0] && kind <= BOT_CONTROLLER_HARD;
         kind++) {
        enter(line, tournament, (BotController){kind});
    }
    for (; *words; words++) {
        enter(line, tournament, bot_controller_named(line, *words));
    }
    if (tournament->entrant_count < 2) {
        options_refuse(line, "a tournament needs two minds");
    }
}

static const char *usual_maps(const Tournament *tournament) {
    const ModeRules *rules = MODE_RULES[tournament->mode];
    if (rules->version > 1) {
        return rules->maps;
    }
    if (tournament->options.cutting) {
        return "shears";
    }
    return tournament->options.handed_fruit ? "moebius,orchard"
                                            : "plane,sphere,torus,klein,projective,shift";
}

int tournament_command(int argc, char **argv) {
    cpu_set_t cores;
    sched_getaffinity(0, sizeof cores, &cores);
    Tournament tournament = {.round_seconds = 90,
                             .move_ms = 1000,
                             .seed = 1,
                             .matches = 20,
                             .jobs = min_int(CPU_COUNT(&cores), MOST_JOBS)};
    const char *maps = NULL;
    const char *replays = NULL;
    const char *commands[MOST_ENTRANTS + 1] = {0};
    int command_count = 0;
    int mode = MODE_ARENA;
    bool no_replays = false;
    bool json = false;
    const Option options[] = {
        {"exec", "COMMAND", "enter this program too; may be repeated", .text = commands,
         .high = MOST_ENTRANTS, .count = &command_count},
        {"map", "NAME|FILE", "maps, with commas (default: those that suit the rules)",
         .text = &maps},
        {"matches", "N", "for each pair on each map (default 20)", .number = &tournament.matches,
         .low = 1, .high = 10000},
        {"seed", "N", "the same seed gives the same result (default 1)", .number = &tournament.seed,
         .high = INT32_MAX},
        {"mode", "MODE", "arena (the default), survival, territory or trails", .number = &mode,
         .choices = ROUND_MODE_NAMES},
        {"cutting", NULL, "folds are carried, fired, and cut snakes",
         .flag = &tournament.options.cutting},
        {"handed-fruit", NULL, "add fruit that only one hand can eat",
         .flag = &tournament.options.handed_fruit},
        {"teams", "N", "put the snakes on 2, 3 or 4 teams", .number = &tournament.options.teams,
         .choices = TEAM_COUNT_NAMES},
        {"round-seconds", "N", "the length of a match (default 90)",
         .number = &tournament.round_seconds, .low = 1, .high = 3600},
        {"move-ms", "MS", "how long a program has for a move (default 1000)",
         .number = &tournament.move_ms, .low = 1, .high = 600000},
        {"jobs", "N", "matches at once (default: one for each core)", .number = &tournament.jobs,
         .low = 1, .high = MOST_JOBS},
        {"replays", "DIR", "default ~/.local/share/snakefold/tournaments/seed-N", .text = &replays},
        {"no-replays", NULL, "save none", .flag = &no_replays},
        {"json", NULL, "print the result as one line of JSON", .flag = &json},
    };
    const CommandLine line = {"snakefold-bot tournament", USAGE, options, COUNT_OF(options), true};
    char **words = argv + options_parse(&line, argc, argv);
    enter_all(&line, &tournament, commands, words);
    tournament.mode = (Mode)mode;
    maps = maps ? maps : usual_maps(&tournament);
    tournament.options.cutting |= MODE_RULES[mode]->options.cutting;
    if (!no_replays) {
        tournament.replays =
            replays
                ? path_of("%s", replays)
                : path_for_user(USER_DATA, path_of("tournaments/seed-%d", tournament.seed).text);
    }
    clock_hold_stop_signals();
    Error error;
    int pairs = tournament.entrant_count * (tournament.entrant_count - 1) / 2;
    bool good = tournament_load_maps(&tournament, maps, &error) &&
                (pairs * tournament.map_count * tournament.matches <= MOST_MATCHES ||
                 FAIL(&error, "a tournament has at most %d matches", MOST_MATCHES)) &&
                tournament_play(&tournament, &error);
    if (good) {
        league_table_print(&tournament, json);
    } else {
        log_line("snakefold-bot: %s", error.text);
    }
    tournament_free(&tournament);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
