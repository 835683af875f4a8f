// One thing that the window can be doing, and the loop that runs it.
#pragma once

#include "app/arguments.h"
#include "app/window.h"
#include "system/clock.h"

#include <jansson.h>

typedef struct Screen Screen;
struct Screen {
    // Returns whether it used the event.
    bool (*handle_event)(Screen *self, const SDL_Event *event, Nanos now);
    void (*draw)(Screen *self, const Target *target, Nanos now, float seconds);
    // Adds what it has to say to the --json result.
    void (*report)(const Screen *self, json_t *result);
    void (*destroy)(Screen *self);
    // Set once there is something to see. --seconds and --json count from then.
    bool started;
    // Set, with `failure`, when it cannot go on.
    bool failed;
    Error failure;
};

// Runs until the player quits or --seconds are up. Returns false if the screen failed.
bool screen_run(Screen *screen, const Window *window, const Gpu *gpu, const Arguments *given,
                Error *error);
