// A bot's AI at the keys of a session.
#pragma once

#include "ai/bot_ai.h"
#include "session/session.h"

// Starts as {0}.
typedef struct {
    // The step that it is deciding or has decided, and the player's time at which it does.
    Tick step;
    bool decided;
    double moment;
    double last_time;
    LandPlan plan;
} Autopilot;

// Plays as the best AI does. Call after each session_update.
void autopilot_steer(Autopilot *pilot, BotAi *ai, Session *session, Nanos now);

// The parts of that. The first is true once for each step, at the latest `margin` ticks before it.
bool autopilot_is_due(Autopilot *pilot, Random *random, const Session *session, double margin);
void autopilot_obey(Session *session, Decision decision, Nanos now);
// Whether a turn is already on its way for the next step.
bool autopilot_has_turned(const Session *session);
