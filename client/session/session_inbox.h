// What a session does with each message from the server. Private to the session.
#pragma once

#include "session/session.h"

void session_receive(Session *session, const PeerEvent *event, Nanos now);

void session_send(Session *session, const Message *message);
// Asks for the map or for a snapshot.
void session_want(Session *session, MessageType type);
void session_end(Session *session, const char *sentence);
// Connects again if the player has been in the game, and not been gone too long. Else ends.

void session_lose_connection(Session *session, const char *sentence, Nanos now);
// The same, for a server that has said that it is stopping.
void session_follow_redirect(Session *session, const char *address, uint32_t arena, Nanos now);
void session_await_restart(Session *session, Nanos now);
