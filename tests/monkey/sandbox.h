// Keeps an episode from the network and from this computer's files, whatever it types.
#pragma once

#include "base/error.h"

// Call it in a process that has one thread. Afterwards that process has no network, and can write
// only to a new, empty HOME, which is gone when it ends, and to `writable`.
bool sandbox_enter(const char *writable, Error *error);
