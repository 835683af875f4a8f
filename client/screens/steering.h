// What the player's keys do to their snake, in an arena and in a quest.
#pragma once

#include "platform/controls.h"
#include "scene/scene.h"
#include "session/session.h"

// Starts as {0}.
typedef struct {
    // In a quest: how many snakes on from their own the player has switched.
    int switches;
    // The action that is being held, and when it acts again.
    Action repeating;
    Nanos next_repeat;
} Steering;

// The snake that the player's keys move, or SNAKE_NONE.
int steering_snake(const Steering *steering, const Session *session);
// The scene is as the player last saw it.
void steering_press(Steering *steering, Session *session, const Scene *scene,
                    const Controls *controls, Action action, Nanos now);
// Boosts and repeats. `controls` is NULL while the keys are being used for something else.
void steering_hold(Steering *steering, Session *session, const Scene *scene,
                   const Controls *controls, Nanos now);

// The turn that makes the snake go this way on a steady screen, after those already asked for.
Turn steering_turn_towards(const Prediction *prediction, const SnakePose *pose, int quarters);
