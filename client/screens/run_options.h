// The choices on the command line that hold for every screen of this run.
#pragma once

#include "protocol/messages.h"

enum { VIEW_OF_MAP = -1, QUALITY_OF_SETTINGS = -1 };

typedef struct {
    // Empty for the one in the settings.
    char name[NAME_CAPACITY];
    int lan_port;
    int view;
    int lens;
    int quality;
    int width;
    int height;
    // A directory to save a replay's pictures in, or NULL.
    const char *film;
    bool autopilot;
    bool uncapped;
    bool measures_sight;
    bool verbose;
} RunOptions;
