// This is one player's stay on a server: joining, following the match, steering, and coming back
// when cut off.
#pragma once

#include "session/session_state.h"

// This takes over the transport, and starts to connect.
Session *session_create(Transport *transport, const SessionOptions *options, Nanos now);
void session_destroy(Session *session);

// This tries again, once its name has been refused.
void session_rename(Session *session, const char *name, Nanos now);

// Call it often: every few milliseconds, or once for each picture.
void session_update(Session *session, Nanos now);
// This is the part of session_update that reads nothing, for an owner who knows that nothing has
// come.
void session_advance(Session *session, Nanos now);

// These act as of the last update, which is what the player saw, and send at once.
void session_turn(Session *session, Turn turn, Nanos now);
void session_boost(Session *session, bool boost, Nanos now);
void session_fire(Session *session, Nanos now);

void session_ask_for_record(Session *session);

void session_ask_for_room(Session *session);

// Call it once the session is past SESSION_CONNECTING. The answer is `daily`, or else a notice.
void session_ask_for_daily(Session *session, const WantDaily *request);

// The rest do nothing unless it is playing.
void session_send_quest_command(Session *session, QuestCommand command);

// Only a solo server with nobody else on it obeys. A new map ends the pause.
void session_pause(Session *session, bool pause);

// This says whether the player's time and the confirmed time mean anything.
static inline bool session_is_running(const Session *session) {
    return session->state == SESSION_PLAYING && sync_clock_is_set(&session->clock);
}

// This says whether the map in play is one that a host of the room sent.
bool session_is_on_host_map(const Session *session);
// The words of such a map are hidden along with its sender's chat. The first is about the room's
// map from a host, and the second about the map in play.
bool session_hides_host_map(const Session *session);
static inline bool session_hides_map_words(const Session *session) {
    return session_is_on_host_map(session) && session_hides_host_map(session);
}

// These three return false when it is not in a room to send to. The map is an arena.
bool session_send_map(Session *session, const Map *map);
bool session_say(Session *session, const char *text);
bool session_command(Session *session, const Command *command);

// This returns the code of the private arena that it is in, or empty.
static inline const char *session_arena_code(const Session *session) {
    return session->options.hello.code;
}
