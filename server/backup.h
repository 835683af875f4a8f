// Copies of a SQLite state, which snakefold-admin makes itself so that they can go where a
// sandboxed server cannot write. A signal that is held and pending stops one, and leaves no file.
#pragma once

#include "system/files.h"

// Works while a server runs. The key goes to FILE.key, and nothing is overwritten.
bool backup_make(const char *state_directory, const char *key_file, const char *file, Error *error);

// Makes `draft`, a name from path_of_draft(), as one consistent copy that is on disk. The caller
// removes the draft either way.
bool backup_copy_database(const char *source, Path *draft, Error *error);
void backup_remove_draft(const Path *draft);
