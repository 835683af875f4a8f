// A key and a database belong together. Making one anew beside the other would lose every player's
// record, or make the server look like an impostor, so a server with only one does not start.
#pragma once

#include "store/sql.h"
#include "system/files.h"

// These come before the database is opened, and before the key is loaded.
bool state_check_database(const char *directory, const char *key_file, Error *error);
bool state_check_key(const char *directory, const char *key_file, Database *database, Error *error);
// This records that a server has had both, and where its key is.
void state_note_start(const char *directory, const char *key_file);
// This is for a command that needs the server stopped. No server can start until the process ends.
bool state_claim(const char *directory, Error *error);
// This returns where the key was at the last start.
Path state_key_file(const char *directory);
