// The game's command line.
#pragma once

#include "connection/play_request.h"

enum { ARGUMENT_UNSET = -1, VIEW_OF_MAP = -1 };

// Text that was not given is NULL.
typedef struct {
    // With none of these, it shows the menu.
    bool plays;
    const char *replay;
    const char *status;
    bool lan;
    const char *export_identity;
    const char *import_identity;

    // Its name is empty unless one was given.
    PlayRequest request;
    const char *password_file;
    int lan_port;
    // For a replay: where to start, and a directory to save its pictures in.
    int from_second;
    const char *film;

    int view;
    int lens;
    int quality;
    int width;
    int height;
    bool autopilot;
    int seconds;
    const char *screenshot;
    bool uncapped;
    bool json;
    bool verbose;
} Arguments;

// Exits on wrong usage.
Arguments arguments_read(int argc, char **argv);
