// The game's command line.
#pragma once

#include "rules/frame.h"

enum { ARGUMENT_UNSET = -1 };

typedef struct {
    // NULL for solo play on `map`.
    const char *connect;
    const char *map;
    int bots;
    char name[NAME_CAPACITY];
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
