// The turn that takes a snake in a direction on the screen, or towards the mouse's pointer.
#pragma once

#include "platform/controls.h"
#include "scene/scene.h"
#include "session/prediction.h"

// Starts as {0}.
typedef struct {
    // In a view that turns with the snake, this is the side of the screen that the pointer was last
    // on.
    Turn side;
} PointerSteering;

// The turn that makes the snake go this way on a steady screen, after those already asked for.
Turn steering_turn_towards(const Prediction *prediction, const SnakePose *pose, int quarters);
// `offset` is from the middle of the picture, in heights of it, with y down. Returns the turn to
// make now.
Turn steering_turn_to_pointer(PointerSteering *pointer, const Prediction *prediction,
                              const SnakePose *pose, bool steady, vec2s offset);
