// Keeping a session's match, its own or a shared one, in step with the server's. Private to the
// session.
#pragma once

#include "session/session.h"

// From the session's `document`. Returns false if that is malformed.
bool session_take_snapshot(Session *session);
void session_take_frames(Session *session, const Frames *frames, Nanos now);
