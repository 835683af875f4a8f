// This is a bot's AI at the keys of a session.
#pragma once

#include "ai/bot_ai.h"
#include "session/session.h"

// It starts as {0}.
typedef struct {
    // This has the step that it is deciding or has decided, and the player's time at which it does.
    Tick step;
    bool decided;
    double moment;
    double last_time;
    LandPlan plan;
} Autopilot;

// This plays as the best AI does. Call it after each session_update.
void autopilot_steer(Autopilot *pilot, BotAi *ai, Session *session, Nanos now);

// These are the parts of autopilot_steer. The first is true once for each step, at the latest
// `margin` ticks before it.
bool autopilot_is_due(Autopilot *pilot, Random *random, const Session *session, double margin);
void autopilot_obey(Session *session, Decision decision, Nanos now);
// This says whether a turn is already on its way for the next step.
bool autopilot_has_turned(const Session *session);
