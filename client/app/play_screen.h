// Playing on a server.
#pragma once

#include "app/local_server.h"
#include "app/screen.h"
#include "app/stage.h"
#include "session/autopilot.h"

// Stays at one address.
typedef struct {
    Screen screen;
    const Arguments *given;
    const LocalServer *local_server;
    Session *session;
    Stage stage;
    Autopilot pilot;
    Mind mind;
    float frame_seconds;
} PlayScreen;

// Takes over the transport, and borrows the rest.
void play_screen_init(PlayScreen *play, Transport *transport, const LocalServer *local_server,
                      Stage stage, const Arguments *given);
void play_screen_free(PlayScreen *play);
