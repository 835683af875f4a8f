// What a snake's face is doing. Each value runs from 0 to 1, unless it says otherwise.
#pragma once

#include "scene/snake_pose.h"

// Starts as {0}.
typedef struct {
    // The eyes look this far into a turn, from -1 for clockwise on the map to 1.
    float gaze;
    float mouth;
    // A cobra's hood closes this far while its neck is bent.
    float neck_bend;
    // These two start at 1, and wear off.
    float gulp;
    float fright;
    // It died, and was not just taken off the board.
    bool crashed;
} Face;

// Returns whether the step turned away from another snake at the last moment.
bool step_was_a_near_miss(const World *world, const Step *step);
void face_note_step(Face *face, const World *world, const Step *step);
// The pose is of the snake in this seat, and is up to date.
void face_update(Face *face, const SnakePose *pose, const PoseMoment *moment, int seat);
