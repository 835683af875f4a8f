// What a session does with each message from the server. Private to the session.
#pragma once

#include "session/session_state.h"

void session_receive(Session *session, const PeerEvent *event, Nanos now);
