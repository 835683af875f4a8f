#include "tournament/entrants.h"

#include "battlesnake/adapter.h"
#include "system/log.h"
#include "system/text.h"
#include "system/words.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME_BYTES = 24 };
static const char EXEC[] = "exec:";

// What follows NAME=, or else the whole word.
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
    for (int number = 1; number == 1 || is_taken(tournament, entrant->name); number++) {
        snprintf(entrant->name, sizeof entrant->name, "%s%.0d", name ? name : kind,
                 number > 1 ? number : 0);
    }
    tournament->entrant_count++;
    if (controller.command && !name) {
        log_line("%s is: %s", entrant->name, controller.command);
    }
    return entrant;
}

static void enter_mind(const CommandLine *line, Tournament *tournament, const char *word) {
    const char *mind = mind_of(word);
    Path typed_name = path_of("%.*s", (int)strcspn(word, "="), word);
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
        entrant->controller.command = entrant->adapter.text;
    } else {
        options_refuse(line, "a mind is %s, exec:COMMAND or an http:// URL, not '%s'",
                       words_join(BOT_CONTROLLER_NAMES).text, mind);
    }
}

void entrants_enter(const CommandLine *line, Tournament *tournament, const char **commands,
                    char **minds) {
    for (; *commands; commands++) {
        enter(line, tournament, (BotController){BOT_CONTROLLER_PROGRAM, *commands}, NULL, "exec");
    }
    for (int kind = BOT_CONTROLLER_EASY; !minds[0] && kind <= BOT_CONTROLLER_HARD; kind++) {
        enter_mind(line, tournament, BOT_CONTROLLER_NAMES[kind]);
    }
    for (; *minds; minds++) {
        enter_mind(line, tournament, *minds);
    }
}

bool entrants_check(char **minds, Error *error) {
    for (; *minds; minds++) {
        if (adapter_takes(mind_of(*minds)) && !adapter_check(mind_of(*minds), error)) {
            return false;
        }
    }
    return true;
}
