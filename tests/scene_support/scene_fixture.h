// One snake in a match, and the scene that follows it, on a clock that the test moves.
#pragma once

#include "scene/scene.h"
#include "support/fixtures.h"

// Stays at one address.
typedef struct {
    Space *space;
    Match match;
    Scene *scene;
    // The time is in ticks.
    double time;
    // The snake makes this turn on its next step.
    Turn turn;
    View view;
    Lens lens;
    bool steady;
    bool reduced_motion;
} SceneFixture;

// Takes over the space.
void scene_fixture_init(SceneFixture *fixture, Space *space);
void scene_fixture_free(SceneFixture *fixture);

// Replaces any snake that there was.
void scene_fixture_place(SceneFixture *fixture, int x, int y, Side heading, bool mirrored);
// Plays the ticks that fall due, and updates the scene once.
void scene_fixture_advance(SceneFixture *fixture, float seconds);
// Updates the scene with the match's clock stopped, until the camera is at rest.
void scene_fixture_settle(SceneFixture *fixture);

// The result runs from -1 to 1 across a 16:9 picture, with depth in z.
vec3s scene_fixture_on_screen(const SceneFixture *fixture, vec3s position);

static inline const SnakePose *scene_fixture_pose(const SceneFixture *fixture) {
    return &fixture->scene->poses[0];
}

// The placement is magnified round any point, by any strength in use, and not moved.
Placement random_placement(Random *random);
// The shape is of a 16x12 map, and holds floor by the seams of `links`.
Shape random_shape(Random *random, Topology surface, Topology links, float curl);
