// This is the command line of snakefold-admin.
#pragma once

#include "system/files.h"

#include <jansson.h>

typedef struct {
    Path state_directory;
    bool json;
    bool wait;
    // These are borrowed from argv. The operand is NULL if there is none.
    const char *command;
    const char *operand;
    // This is what to ask the server. The caller releases it.
    json_t *request;
} AdminCommandLine;

// This exits on wrong usage.
AdminCommandLine admin_command_line_read(int argc, char **argv);
