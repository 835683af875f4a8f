// These are copies of a SQLite state, which snakefold-admin makes itself so that they can go where
// a sandboxed server cannot write. A signal that is held and pending stops one, and leaves no file.
#pragma once

#include "system/files.h"

// This works while a server runs. The key goes to FILE.key, and nothing is overwritten.
bool backup_make(const char *state_directory, const char *key_file, const char *file, Error *error);

// This refuses while a server is running. What it replaces is moved to a new folder, whose path it
// puts in `old_state`.
bool backup_restore(const char *state_directory, const char *file, Path *old_state, Error *error);
// Only the server knows its `key-file`, so a restore leaves the key for it to put there. A key that
// this replaces is kept.
bool backup_install_key(const char *state_directory, const char *key_file, Error *error);
