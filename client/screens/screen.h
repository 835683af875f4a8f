// A game or a replay, as the app sees it.
#pragma once

#include "screens/context.h"
#include "system/clock.h"

#include <jansson.h>

typedef struct PlayScreen PlayScreen;
typedef struct Screen Screen;
struct Screen {
    // Returns whether it used the event.
    bool (*handle_event)(Screen *self, const SDL_Event *event, Nanos now);
    // It is called even while nothing is drawn.
    void (*update)(Screen *self, Nanos now, float seconds);
    void (*draw)(Screen *self, const Target *target, Nanos now, float seconds);
    // Adds what it has to say to the --json result.
    void (*report)(const Screen *self, json_t *result);
    void (*destroy)(Screen *self);
    // The game that menus act on, or NULL for a replay.
    PlayScreen *play;
    // Set once there is something to see. --seconds and --json count from then.
    bool started;
    // Set while its picture does not change.
    bool still;
    bool wants_text;
    // Set from outside, while a menu is over it.
    bool covered;
    // Empty until it cannot go on.
    Error failure;
};
