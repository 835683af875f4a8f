// The usual follower, which plays what comes on a copy of the match that is the session's alone.
#pragma once

#include "session/session_state.h"

Follower *own_follower_create(void);
