#include "cli/command_line.h"

#include "base/alloc.h"
#include "base/bytes.h"
#include "base/numbers.h"
#include "protocol/statistics.h"
#include "rules/match.h"
#include "system/options.h"
#include "system/text.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

#include <unistd.h>

static const char SERVICE_DIRECTORY[] = "/var/lib/snakefold";

static const char USAGE[] =
    "[OPTIONS] COMMAND\n\nRuns a command on the server that uses the state "
    "directory.\n\nCommands:\n"
    "  status, arenas, players  what is going on\n"
    "  say TEXT                 tell everyone, or one --arena\n"
    "  servers                  list the fleet's live servers\n"
    "  find WHO, tell WHO TEXT  say where they are connected, or tell only them\n"
    "  kick WHO                 end their connection, with a --reason\n"
    "  close --arena N          send a room's players away and close it, with a --reason\n"
    "  ban WHO, mute WHO        keep them out, or out of chat; with a --reason and --for\n"
    "  unban WHO, unmute WHO    lift that\n"
    "  bans, mutes              list those in force\n"
    "  reports                  what players have reported, newest first, up to a --limit\n"
    "  map MAP[,MAP...]         change the maps of a --mode until the next reload, or one "
    "--arena's\n"
    "  reload                   read the config file and maps again\n"
    "  leaderboard              the best players, --by score, rating, quests or a mode\n"
    "  daily                    the board of today's daily puzzle, or of a --date\n"
    "  export WHO               print all that is stored about a player\n"
    "  erase WHO --yes          delete it\n"
    "  backup FILE              copy the database, and the key to FILE.key\n"
    "  restore FILE             put a backup in place, with the server stopped\n"
    "  copy-to URL              copy the SQLite state into PostgreSQL, with the server stopped\n"
    "  drain                    let the rounds end, and then stop; --wait returns only then\n\n"
    "WHO is a name, a key, the first 8 or more digits of a connected player's key, an\n"
    "address, or a range such as 192.0.2.0/24.";

typedef struct {
    const char *name;
    // This is the field for its operand, or NULL if it takes none.
    const char *field;
    const char *flags;
} Command;

static const Command COMMANDS[] = {{"status"},
                                   {"arenas"},
                                   {"players"},
                                   {"bans"},
                                   {"mutes"},
                                   {"reports", NULL, "limit"},
                                   {"reload"},
                                   {"servers"},
                                   {"find", "who"},
                                   {"tell", "text"},
                                   {"copy-to", "file"},
                                   {"say", "text", "arena"},
                                   {"kick", "who", "reason"},
                                   {"close", NULL, "arena reason"},
                                   {"ban", "who", "reason for"},
                                   {"mute", "who", "reason for"},
                                   {"unban", "who"},
                                   {"unmute", "who"},
                                   {"map", "map", "arena mode"},
                                   {"leaderboard", NULL, "by limit"},
                                   {"daily", NULL, "date limit"},
                                   {"export", "who"},
                                   {"erase", "who", "yes"},
                                   {"backup", "file"},
                                   {"restore", "file"},
                                   {"drain", NULL, "wait"}};

static const Command *find_command(const CommandLine *line, const char *name) {
    if (!name) {
        options_refuse(line, "name a command, such as status");
    }
    for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (strcmp(name, COMMANDS[i].name) == 0) {
            return &COMMANDS[i];
        }
    }
    options_refuse(line, "unknown command '%s'", name);
}

static void set_text(const CommandLine *line, json_t *request, const char *field,
                     const char *text) {
    if (text && json_object_set_new(request, field, json_string(text)) != 0) {
        options_refuse(line, "the %s is not UTF-8 text", field);
    }
}

// A message need not be quoted.
static void set_operand(const CommandLine *line, const Command *command, char **words, int count,
                        json_t *request) {
    if (strcmp(command->name, "tell") == 0) {
        if (count < 2) {
            options_refuse(line, "tell takes a player, and then a message");
        }
        set_text(line, request, "who", *words++);
        count--;
    }
    if (!command->field) {
        if (count > 0) {
            options_refuse(line, "%s takes no arguments", command->name);
        }
        return;
    }
    bool joins = strcmp(command->field, "text") == 0;
    if (count == 0 || (count > 1 && !joins)) {
        options_refuse(line, "%s takes one argument; quote one with blanks", command->name);
    }
    Bytes text = {0};
    for (int i = 0; i < count; i++) {
        bytes_print(&text, "%s%s", i ? " " : "", words[i]);
    }
    bytes_put_fixed(&text, 0, 1);
    if (strcmp(command->field, "file") != 0) {
        set_text(line, request, command->field, (const char *)text.data);
    }
    bytes_free(&text);
}

static bool was_given(const Option *option) {
    if (option->flag) {
        return *option->flag;
    }
    if (option->text) {
        return *option->text != NULL;
    }
    return *option->number >= 0;
}

// A flag that was silently ignored could ban for good someone who was meant for a day.
static void refuse_stray_flags(const CommandLine *line, const Command *command, int common) {
    for (const Option *option = line->options + common; option < line->options + line->option_count;
         option++) {
        if (was_given(option) && !(command->flags && strstr(command->flags, option->name))) {
            options_refuse(line, "%s does not take --%s", command->name, option->name);
        }
    }
}

static Path usual_directory(void) {
    const char *given = getenv("SNAKEFOLD_SERVER_STATE_DIR");
    if (given) {
        return path_of("%s", given);
    }
    Path own = path_for_user(USER_DATA, "server");
    bool is_service = access(path_of("%s/admin.sock", own.text).text, F_OK) != 0 &&
                      faccessat(AT_FDCWD, SERVICE_DIRECTORY, F_OK, AT_SYMLINK_NOFOLLOW) == 0;
    return is_service ? path_of("%s", SERVICE_DIRECTORY) : own;
}

static Text describe_leaderboards(const LeaderboardNames *boards) {
    Text help = text_of("%s (the default)", boards->names[0]);
    for (int i = 1; boards->names[i]; i++) {
        text_append(&help, "%s%s", boards->names[i + 1] ? ", " : " or ", boards->names[i]);
    }
    return help;
}

AdminCommandLine admin_command_line_read(int argc, char **argv) {
    LeaderboardNames boards = leaderboard_names();
    Text boards_help = describe_leaderboards(&boards);
    AdminCommandLine given = {0};
    const char *directory = NULL;
    const char *reason = NULL;
    const char *duration = NULL;
    const char *date = NULL;
    int arena = -1;
    int limit = -1;
    int mode = -1;
    int ranking = -1;
    bool sure = false;
    const Option options[] = {
        {"state-dir", "DIR",
         "the server's (default: yours if it is running, else /var/lib/snakefold)",
         .text = &directory},
        {"json", NULL, "print the result as one line of JSON", .flag = &given.json},
        {"reason", "TEXT", "what the player is told", .text = &reason},
        {"for", "TIME", "such as 30m, 12h or 7d (default: for good)", .text = &duration},
        {"arena", "N", "only this arena", .number = &arena, .low = 1, .high = INT32_MAX},
        {"mode", "MODE", "arena, survival, territory or trails (default: the server's)",
         .number = &mode, .choices = ROUND_MODE_NAMES},
        {"by", "ORDER", boards_help.text, .number = &ranking, .choices = boards.names},
        {"date", "YYYY-MM-DD", "the day of a daily puzzle (default: today in UTC)", .text = &date},
        {"limit", "N", "how many players or reports (default 20)", .number = &limit, .low = 1,
         .high = 10000},
        {"yes", NULL, "confirm an erasure", .flag = &sure},
        {"wait", NULL, "wait until the server has stopped", .flag = &given.wait},
    };
    const CommandLine line = {.program = "snakefold-admin",
                              .usage = USAGE,
                              .options = options,
                              .option_count = COUNT_OF(options),
                              .takes_operands = true};
    int first = options_parse(&line, argc, argv);
    const Command *command = find_command(&line, argv[first]);
    refuse_stray_flags(&line, command, 2);
    if (strcmp(command->name, "erase") == 0 && !sure) {
        options_refuse(&line, "an erasure cannot be undone; add --yes to go ahead");
    }
    given.command = command->name;
    given.operand = argv[first + 1];
    given.state_directory = directory ? path_of("%s", directory) : usual_directory();
    int seconds = 0;
    if (duration && !text_to_seconds(duration, &seconds)) {
        options_refuse(&line, "--for takes a time such as 30m, 12h or 7d, up to %d days, not '%s'",
                       LONGEST_DURATION_DAYS, duration);
    }
    given.request = json_pack("{ss si si si ss* ss*}", "command", command->name, "arena",
                              max_int(arena, 0), "limit", max_int(limit, 0), "seconds", seconds,
                              "mode", mode < 0 ? NULL : ROUND_MODE_NAMES[mode], "by",
                              ranking < 0 ? NULL : boards.names[ranking]);
    set_text(&line, given.request, "reason", reason);
    set_text(&line, given.request, "date", date);
    set_operand(&line, command, argv + first + 1, argc - first - 1, given.request);
    return given;
}
