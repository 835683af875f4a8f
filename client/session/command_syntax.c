#include "session/command_syntax.h"

#include "config/room_settings.h"
#include "protocol/notice.h"
#include "system/files.h"
#include "system/name.h"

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
    {"/report", COMMAND_REPORT, " NAME WHY"},
    {"/maps", COMMAND_LIST_MAPS, ""},
    {"/vote kick", COMMAND_VOTE_KICK, " NAME"},
    {"/vote map", COMMAND_VOTE_MAP, " MAP"},
    {"/yes", COMMAND_VOTE_YES, ""},
    {"/no", COMMAND_VOTE_NO, ""},
    {"/ready", COMMAND_READY, ""},
    {"/start", COMMAND_START, ""},
    {"/lobby", COMMAND_RETURN_TO_LOBBY, ""},
    {"/set maps", COMMAND_SET_MAPS, NULL},
    {"/set map", COMMAND_SET_MAPS, NULL},
    {"/set", COMMAND_SET, " SETTING VALUE"},
    {"/host", COMMAND_MAKE_HOST, " NAME"},
    {"/kick", COMMAND_KICK, " NAME WHY"},
    {"/mute", COMMAND_MUTE, " NAME TIME WHY"},
    {"/ban", COMMAND_BAN, " NAME TIME WHY"},
    {"/unmute", COMMAND_UNMUTE, " NAME"},
    {"/unban", COMMAND_UNBAN, " NAME"},
    {"/reports", COMMAND_LIST_REPORTS, ""},
    {"/name", COMMAND_SET_PROFILE, " NAME"},
    {"/report-map", COMMAND_REPORT_MAP, " WHY"},
};
enum { SYNTAX_COUNT = sizeof SYNTAX / sizeof *SYNTAX, ID_DIGITS = 8 };

Text command_syntax_usage(CommandKind kind) {
    for (int i = 0; i < SYNTAX_COUNT; i++) {
        if (SYNTAX[i].kind == kind && SYNTAX[i].arguments) {
            return text_of("%s%s", SYNTAX[i].words, SYNTAX[i].arguments);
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

static bool parse_setting(const char *rest, Command *command, Text *problem) {
    text_copy_printable(command->name, sizeof command->name, first_word(rest).text);
    const RoomSetting *setting = room_setting_find(command->name, IN_LOBBY);
    // The server answers an unknown name with the settings that it has.
    if (!setting) {
        return true;
    }
    RoomSettings room = {0};
    Setting key = room_setting_key(setting, &room, "");
    Error cause;
    if (!setting_parse(&key, command_syntax_arguments(rest), &cause)) {
        *problem = text_of("%s %s.", setting->name, cause.text);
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
        *problem = text_of("Say /vote kick NAME, or /vote map MAP.");
    } else {
        *problem =
            text_of("There is no command %.60s. /help lists them.", first_word(tidy.text).text);
    }
    return false;
}
