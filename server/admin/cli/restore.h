// Putting a backup in place.
#pragma once

#include "base/error.h"

// Refuses while a server is running. What it replaces is moved to the folder in `set_aside`.
bool backup_restore(const char *state_directory, const char *file, Error *set_aside, Error *error);
