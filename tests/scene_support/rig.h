// One snake in a match, and the scene that follows it, on a clock that the test moves.
#pragma once

#include "scene/scene.h"
#include "support/fixtures.h"

// Stays at one address.
typedef struct {
    Space *space;
    Match match;
    Scene *scene;
    // In ticks.
    double time;
    // For the snake's next step.
    Turn turn;
    View view;
    Lens lens;
    bool steady;
} Rig;

// Takes over the space.
void rig_init(Rig *rig, Space *space);
void rig_free(Rig *rig);

// Replaces any snake that there was.
void rig_place(Rig *rig, int x, int y, Side heading, bool mirrored);
// Plays the ticks that fall due, and updates the scene once.
void rig_advance(Rig *rig, float seconds);
// Updates the scene with the match's clock stopped, until the camera is at rest.
void rig_settle(Rig *rig);

// From -1 to 1 across a 16:9 picture, with depth in z.
vec3s rig_on_screen(const Rig *rig, vec3s position);

static inline const SnakePose *rig_pose(const Rig *rig) {
    return &rig->scene->poses[0];
}
