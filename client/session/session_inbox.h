// This is what a session does with each message from the server. Only the session uses it.
#pragma once

#include "session/session_state.h"

void session_receive(Session *session, const PeerEvent *event, Nanos now);
