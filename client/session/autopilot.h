// A bot's mind at the keys of a session.
#pragma once

#include "ai/mind.h"
#include "session/session.h"

// Starts as {0}.
typedef struct {
    // The step that it is deciding or has decided, and the player's time at which it does.
    Tick step;
    bool decided;
    double moment;
    double last_time;
} Autopilot;

// Call after each session_update.
void autopilot_steer(Autopilot *pilot, Mind *mind, Session *session, Nanos now);
