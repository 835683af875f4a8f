// Steering towards the mouse's pointer.
#pragma once

#include "screens/steering.h"

// Starts as {0}.
typedef struct {
    // In a view that turns with the snake: the side of the screen that the pointer was last on.
    Turn side;
} PointerSteering;

// `offset` is from the middle of the picture, in heights of it, with y down. Returns the turn to
// make now.
Turn pointer_steering_turn(PointerSteering *pointer, const Prediction *prediction,
                           const SnakePose *pose, bool steady, vec2s offset);
