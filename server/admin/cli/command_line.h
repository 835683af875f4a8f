// The command line of snakefold-admin.
#pragma once

#include "system/files.h"

#include <jansson.h>

typedef struct {
    Path state_directory;
    bool json;
    bool wait;
    // Borrowed from argv. The operand is NULL if there is none.
    const char *command;
    const char *operand;
    // What to ask the server. The caller releases it.
    json_t *request;
} AdminCommandLine;

// Exits on wrong usage.
AdminCommandLine admin_command_line_read(int argc, char **argv);
