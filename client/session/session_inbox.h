// What a session does with each message from the server. Private to the session.
#pragma once

#include "session/session.h"

void session_receive(Session *session, Payload payload, Nanos now);

void session_send(Session *session, const Message *message);
void session_end(Session *session, const char *sentence);
// Connects again if the player has been in the game, and not been gone too long. Else ends.
void session_lose_connection(Session *session, const char *sentence, Nanos now);

// For a shared match: stops hearing of the seat's turns; and lets go of the match as well.
void session_give_up_seat(Session *session);
void session_drop_shared(Session *session);
