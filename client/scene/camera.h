// The chase camera. It knows nothing of maps: it eases towards a goal in space, so whatever the
// goal does at a seam, a portal or a fold, the picture cannot cut.
#pragma once

#include "scene/geometry.h"

typedef struct {
    vec3s anchor;
    // Unit vectors: away from the surface, and the way the snake is going.
    vec3s up;
    vec3s forward;
    float distance;
    // From 0 to 1, when it looks at the anchor itself and from higher up.
    float steadiness;
} CameraGoal;

// Each value eases towards a middle value that eases towards the goal, so speed is continuous too.
typedef struct {
    CameraGoal middle;
    CameraGoal now;
} Camera;

Camera camera_at(CameraGoal goal);
void camera_ease(Camera *camera, CameraGoal goal, float seconds);

// The point in the middle of the picture, a little ahead of the anchor.
vec3s camera_focus(const Camera *camera);
vec3s camera_eye(const Camera *camera);
mat4s camera_view(const Camera *camera);
// `flip` scales the picture from left to right.
mat4s camera_projection(const Camera *camera, float aspect, float flip);
