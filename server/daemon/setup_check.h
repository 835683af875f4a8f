// What the parts of setup_load share. Private to them.
#pragma once

#include "daemon/config.h"

typedef struct {
    Config *config;
    ConfigTable table;
    const char *file;
    Error *error;
} Check;

// Puts the key's line or variable, if one set it, before the cause that is in `error`. Returns
// false.
bool check_blame(Check *check, const char *key);
bool check_is_from_file(Check *check, const char *key);
// One that the file gave starts from the file's folder.
void check_settle_path(Check *check, const char *key, Path *path);
bool check_look_up(Check *check, Endpoint *endpoint, const char *key);

bool setup_web(Check *check);
// The folder, the secrets, the database and its backups.
bool setup_state(Check *check);
