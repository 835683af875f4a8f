// A session's part in shared matches. It does not call the session's on_tick.
#pragma once

#include "load/shared_matches.h"

// Borrows `sharing`.
Follower *shared_follower_create(SharedMatches *sharing);
