#include "session/typed_line.h"

#include "session/command_syntax.h"
#include "system/name.h"
#include "system/translate.h"

#include <string.h>

// Only a moderator's /mute NAME and /unmute NAME are for the server. Any other hides or shows chat
// for this player alone.
static bool is_local(const Session *session, const Command *command) {
    if (command->kind != COMMAND_MUTE && command->kind != COMMAND_UNMUTE) {
        return false;
    }
    bool names_someone = command->player || command->name[0] || command->text[0];
    return !names_someone || !room_allows(session->room, command->kind);
}

// The room's list has those who have not spoken, and the new names of those who have.
static void hide_or_show(const Session *session, ChatLog *log, const char *name, bool hides,
                         Nanos now) {
    const RoomDescription *room = session->room;
    for (int i = 0; room && i < room->people_count; i++) {
        const RoomPerson *person = &room->people[i];
        if (names_match(person->name, name) && chat_log_is_hidden(log, person->speaker) != hides) {
            chat_log_set_hidden(log, person->speaker, person->name, hides, now);
            return;
        }
    }
    if (hides) {
        chat_log_hide(log, name, now);
    } else {
        chat_log_show(log, name, now);
    }
}

static bool submit_command(Session *session, ChatLog *log, const char *line, Nanos now) {
    Command command;
    Text problem;
    bool is_understood = command_syntax_parse(line, &command, &problem);
    if (is_local(session, &command)) {
        hide_or_show(session, log, command_syntax_arguments(line), command.kind == COMMAND_MUTE,
                     now);
        return true;
    }
    if (!is_understood) {
        chat_log_note(log, now, "%s", problem.text);
        return true;
    }
    if (command.kind == COMMAND_HELP) {
        chat_log_note(
            log, now,
            // Translators: Commands stay in English.
            _("/mute and /unmute hide one player's chat from you, or with no name everyone's."));
    }
    if (command.kind == COMMAND_READY) {
        command.value = !(session->room && session->room->own.ready);
    }
    if (command.kind == COMMAND_SET_PROFILE) {
        command.colour = session->options.hello.colour;
        command.skin = session->options.hello.skin;
    }
    return session_command(session, &command);
}

void typed_line_submit(Session *session, ChatLog *log, const char *line, Nanos now) {
    line += strspn(line, " ");
    if (!line[0]) {
        return;
    }
    bool was_taken =
        line[0] == '/' ? submit_command(session, log, line, now) : session_say(session, line);
    if (!was_taken) {
        chat_log_note(log, now, _("Not connected, so this was not sent: %s"), line);
    }
}
