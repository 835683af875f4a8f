// The game's command line.
#pragma once

#include "protocol/messages.h"

enum { ARGUMENT_UNSET = -1 };

// Text that was not given is NULL.
typedef struct {
    // With none of these four, it is solo play on `map`.
    const char *connect;
    const char *replay;
    const char *status;
    bool lan;

    const char *map;
    int bots;
    // An empty name is left for the key to choose.
    Hello hello;
    const char *password_file;
    const char *server_key;
    const char *record;
    int lan_port;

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
} Arguments;

// Exits on wrong usage.
Arguments arguments_read(int argc, char **argv);
