// The game's command line.
#pragma once

#include "connection/play_request.h"
#include "screens/context.h"

enum { ARGUMENT_UNSET = -1 };

// Text that was not given is NULL.
typedef struct {
    // With none of these, it shows the menu.
    bool plays;
    const char *replay;
    const char *status;
    bool lan;
    const char *export_identity;
    const char *import_identity;
    const char *edit;

    PlayRequest request;
    // This says why the link that --map gave cannot be played, or is empty.
    Error link_fault;
    const char *password_file;

    // Where to start a replay.
    int from_second;

    RunOptions options;
    int seconds;
    const char *screenshot;
    bool json;
} Arguments;

// Exits on wrong usage.
Arguments arguments_read(int argc, char **argv);
