#include "play/play_profile.h"

#include "player_data/identity.h"

#include <string.h>

// This keeps a player who steps through the colours within the server's limit.
#define LOOK_INTERVAL (600 * MILLISECOND)

void play_profile_update(PlayScreen *play, bool is_typing_name, Nanos now) {
    Session *session = play->connection->session;
    // What was asked may have been lost with the connection.
    if (!session || session->state != SESSION_PLAYING) {
        play->asked_name[0] = '\0';
        return;
    }
    const Context *context = play->context;
    Hello *hello = &session->options.hello;
    Command command = {.kind = COMMAND_SET_PROFILE,
                       .colour = context->preferences.colour,
                       .skin = context->preferences.skin};
    char name[NAME_CAPACITY];
    context_name(context, name);
    if (!is_typing_name && strcmp(name, hello->name) != 0 && strcmp(name, play->asked_name) != 0) {
        memcpy(command.name, name, sizeof name);
        memcpy(play->asked_name, name, sizeof name);
    }
    bool has_new_look = command.colour != hello->colour || command.skin != hello->skin;
    if (command.name[0] || (has_new_look && now >= play->next_look)) {
        session_command(session, &command);
        hello->colour = command.colour;
        hello->skin = command.skin;
        play->next_look = now + LOOK_INTERVAL;
    }
}

static bool refuses_name(NoticeCode code) {
    return code == NOTICE_NAME_NOT_VALID || code == NOTICE_NAME_TAKEN ||
           code == NOTICE_NO_MORE_NAMES || code == NOTICE_TOO_MANY_NEW_NAMES ||
           code == NOTICE_RENAMES_TOO_OFTEN || code == NOTICE_RENAME_NOT_CHECKED ||
           code == NOTICE_MUTED_CANNOT_RENAME;
}

static void put_name_in_settings(const PlayScreen *play) {
    Context *context = play->context;
    const char *name = play->connection->session->options.hello.name;
    char unchosen[NAME_CAPACITY];
    identity_name(&context->keys, &(Preferences){0}, unchosen);
    SDL_strlcpy(context->preferences.name, strcmp(name, unchosen) == 0 ? "" : name, NAME_CAPACITY);
    context->options.name[0] = '\0';
    context->identity_changes++;
    context_commit_preferences(context);
}

void play_profile_note_notice(PlayScreen *play, const Notice *notice) {
    bool is_renamed = notice->code == NOTICE_YOU_ARE_RENAMED;
    if (play->first || (!is_renamed && !refuses_name(notice->code))) {
        return;
    }
    // A name that the settings did not ask for was typed after /name.
    bool was_in_settings = play->asked_name[0];
    play->asked_name[0] = '\0';
    if (is_renamed && !was_in_settings) {
        put_name_in_settings(play);
    } else if (!is_renamed && was_in_settings) {
        put_name_in_settings(play);
        toast_show(&play->context->toast, "%s", notice_words(notice).text);
    }
}

bool play_profile_needs_name(const PlayScreen *play) {
    const Context *context = play->context;
    return play->state == PLAY_LOBBY && play->connection->request.hello.code[0] &&
           !play->connection->session->room->own.host && !context->preferences.name[0] &&
           !context->options.name[0] && !context->options.autopilot;
}
