// Copies of a server's database and key. The caller's own process makes them, so they can go where
// a sandboxed server cannot write, and they cost it no time.
#pragma once

#include "base/error.h"

// Works whether or not the server is running. The key goes beside the copy, as FILE.key.
bool backup_make(const char *state_directory, const char *file, Error *error);
// The server is stopped. What the directory held goes into a new folder, named in `set_aside`.
bool backup_restore(const char *state_directory, const char *file, Error *set_aside, Error *error);
