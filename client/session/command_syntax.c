#include "session/command_syntax.h"

#include "config/room_settings.h"
#include "protocol/notice.h"
#include "system/files.h"
#include "system/name.h"
#include "system/translate.h"
#include "system/words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// A command is its words, and then its arguments. The first row that matches is taken.
static const struct {
    const char *words;
    CommandKind kind;
    // This is NULL if /help leaves the row out.
    const char *arguments;
} SYNTAX[] = {
    {"/help", COMMAND_HELP, ""},
    // Translators: These follow a command in its help, and stand for what the player types there.
    {"/report", COMMAND_REPORT, NC_("command arguments", "NAME WHY")},
    {"/maps", COMMAND_LIST_MAPS, ""},
    {"/vote kick", COMMAND_VOTE_KICK, NC_("command arguments", "NAME")},
    {"/vote map", COMMAND_VOTE_MAP, NC_("command arguments", "MAP")},
    {"/yes", COMMAND_VOTE_YES, ""},
    {"/no", COMMAND_VOTE_NO, ""},
    {"/ready", COMMAND_READY, ""},
    {"/start", COMMAND_START, ""},
    {"/lobby", COMMAND_RETURN_TO_LOBBY, ""},
    {"/set maps", COMMAND_SET_MAPS, NULL},
    {"/set map", COMMAND_SET_MAPS, NULL},
    {"/set", COMMAND_SET, NC_("command arguments", "SETTING VALUE")},
    {"/host", COMMAND_MAKE_HOST, NC_("command arguments", "NAME")},
    {"/kick", COMMAND_KICK, NC_("command arguments", "NAME WHY")},
    {"/mute", COMMAND_MUTE, NC_("command arguments", "NAME TIME WHY")},
    {"/ban", COMMAND_BAN, NC_("command arguments", "NAME TIME WHY")},
    {"/unmute", COMMAND_UNMUTE, NC_("command arguments", "NAME")},
    {"/unban", COMMAND_UNBAN, NC_("command arguments", "NAME")},
    {"/reports", COMMAND_LIST_REPORTS, ""},
    {"/name", COMMAND_SET_PROFILE, NC_("command arguments", "NAME")},
    {"/report-map", COMMAND_REPORT_MAP, NC_("command arguments", "WHY")},
};
enum { SYNTAX_COUNT = sizeof SYNTAX / sizeof *SYNTAX, ID_DIGITS = 8, MOST_QUOTED_BYTES = 60 };

Text command_syntax_usage(CommandKind kind) {
    for (int i = 0; i < SYNTAX_COUNT; i++) {
        if (SYNTAX[i].kind == kind && SYNTAX[i].arguments) {
            const char *arguments = translated(SYNTAX[i].arguments);
            return text_of("%s%s%s", SYNTAX[i].words, arguments[0] ? " " : "", arguments);
        }
    }
    return (Text){0};
}

const char *command_syntax_arguments(const char *line) {
    line += strcspn(line, " ");
    return line + strspn(line, " ");
}

static Text first_word(const char *line) {
    return text_of("%.*s", (int)strcspn(line, " "), line);
}

// This returns what follows the words, or NULL if the line does not start with them.
static const char *after_words(const char *line, const char *words) {
    while (words[0]) {
        if (strcasecmp(first_word(line).text, first_word(words).text) != 0) {
            return NULL;
        }
        line = command_syntax_arguments(line);
        words = command_syntax_arguments(words);
    }
    return line;
}

static bool refuse(Text *problem, Notice notice) {
    *problem = notice_words(&notice);
    return false;
}

static Text without_last_blanks(const char *text, size_t size) {
    while (size > 0 && text[size - 1] == ' ') {
        size--;
    }
    return text_of("%.*s", (int)size, text);
}

// This takes an id such as #1a2b3c4d off the start, if there is one.
static const char *take_id(const char *rest, Command *command) {
    Text word = first_word(rest);
    if (word.text[0] != '#' || strlen(word.text + 1) != ID_DIGITS ||
        strspn(word.text + 1, "0123456789abcdef") != ID_DIGITS) {
        return rest;
    }
    command->player = (uint32_t)strtoul(word.text + 1, NULL, 16);
    return command_syntax_arguments(rest);
}

// The first word that is a time ends the name, and the rest is the reason.
static bool parse_sanction(const char *rest, Command *command, Text *problem) {
    const char *word = command->player ? rest : command_syntax_arguments(rest);
    for (; word[0]; word = command_syntax_arguments(word)) {
        if (!isdigit((unsigned char)word[0])) {
            continue;
        }
        const char *next = command_syntax_arguments(word);
        if (text_to_seconds(first_word(word).text, &command->seconds)) {
            text_copy_printable(command->name, sizeof command->name,
                                without_last_blanks(rest, (size_t)(word - rest)).text);
            text_copy_printable(command->text, sizeof command->text, next);
            return true;
        }
        // "Ada 2 hours" might mean Ada for a time, or Ada 2 for ever.
        if (text_to_seconds(text_of("%s %s", first_word(word).text, first_word(next).text).text,
                            &(int){0})) {
            return refuse(problem, NOTICE(NOTICE_TIME_NOT_VALID));
        }
    }
    return true;
}

static bool parse_player(const char *rest, Command *command, Text *problem) {
    if (command->kind == COMMAND_UNMUTE || command->kind == COMMAND_UNBAN) {
        text_copy_printable(command->name, sizeof command->name, rest);
        return true;
    }
    rest = take_id(rest, command);
    text_copy_printable(command->text, sizeof command->text, rest);
    if (command->kind == COMMAND_MUTE || command->kind == COMMAND_BAN) {
        return parse_sanction(rest, command, problem);
    }
    return true;
}

static bool parse_maps(const char *rest, Command *command, Text *problem) {
    if (command->kind == COMMAND_VOTE_MAP) {
        return command_add_map(command, rest);
    }
    Path item;
    while (path_list_next(&rest, &item)) {
        if (!command_add_map(command, item.text)) {
            return refuse(problem, NOTICE(NOTICE_TOO_MANY_MAPS, .number = MOST_LOBBY_MAPS));
        }
    }
    return true;
}

static Text fault_in_value(const RoomSetting *setting, const char *value) {
    if (setting->is_switch) {
        // Translators: The first %s is a setting. "yes" and "no" are typed, so keep them in
        // English.
        return text_of(_("%s takes yes or no, not '%s'."), setting->name, value);
    }
    if (setting->choices) {
        // Translators: These are a setting, the words that it takes, and what was typed.
        return text_of(_("%s takes one of %s, not '%s'."), setting->name,
                       words_join(setting->choices).text, value);
    }
    return text_of(_("%s takes a whole number from %d to %d, not '%s'."), setting->name,
                   setting->low, setting->high, value);
}

static bool parse_setting(const char *rest, Command *command, Text *problem) {
    text_copy_printable(command->name, sizeof command->name, first_word(rest).text);
    const RoomSetting *setting = room_setting_find(command->name, IN_LOBBY);
    // The server answers an unknown name with the settings that it has.
    if (!setting) {
        return true;
    }
    RoomSettings room = {0};
    Setting key = room_setting_key(setting, &room, "");
    const char *value = command_syntax_arguments(rest);
    if (!setting_parse(&key, value, &(Error){0})) {
        *problem = fault_in_value(setting, value);
        return false;
    }
    command->value = room_setting_get(setting, &room);
    return true;
}

static bool parse_arguments(const char *rest, Command *command, Text *problem) {
    switch (command_arguments(command->kind)) {
    case ARGUMENTS_PLAYER:
        return parse_player(rest, command, problem);
    case ARGUMENTS_REASON:
        text_copy_printable(command->text, sizeof command->text, rest);
        return true;
    case ARGUMENTS_MAPS:
        return parse_maps(rest, command, problem);
    case ARGUMENTS_PROFILE:
        if (!name_tidy(rest, command->name, sizeof command->name, &(Error){0})) {
            return refuse(problem, NOTICE(NOTICE_NAME_NOT_VALID));
        }
        return true;
    case ARGUMENTS_SETTING:
        return parse_setting(rest, command, problem);
    default:
        return true;
    }
}

bool command_syntax_parse(const char *line, Command *command, Text *problem) {
    Text tidy = without_last_blanks(line, strlen(line));
    *command = (Command){0};
    for (int i = 0; i < SYNTAX_COUNT; i++) {
        const char *rest = after_words(tidy.text, SYNTAX[i].words);
        if (rest) {
            command->kind = SYNTAX[i].kind;
            return parse_arguments(rest, command, problem);
        }
    }
    if (after_words(tidy.text, "/vote")) {
        // Translators: Translate NAME and MAP. The commands stay in English.
        *problem = text_of(_("Say /vote kick NAME, or /vote map MAP."));
    } else {
        char word[MOST_QUOTED_BYTES + 1];
        text_copy_printable(word, sizeof word, first_word(tidy.text).text);
        *problem = text_of(_("There is no command %s. /help lists them."), word);
    }
    return false;
}
