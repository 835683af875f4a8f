// These are the operator's commands that need only the server.
#pragma once

#include "admin/request.h"

typedef struct {
    AdminServer *admin;
    Server *server;
    const char *backup_folder;
} CommandTarget;

// One that names a player goes on once the database has looked the name up, so `target` has to
// last as long as the server.
bool commands_run(Request *request, CommandTarget *target);
