// What a session does with each message from the server. Private to the session.
#pragma once

#include "session/session.h"

void session_receive(Session *session, Payload payload, Nanos now);

void session_send(Session *session, const Message *message);
void session_end(Session *session, const char *sentence);
