// The surface view's camera, the goals that it is given, and the framing of a whole board.
//
// The camera eases towards a goal in space, so whatever the goal does at a seam, a portal or a
// fold, the picture cannot cut.
#pragma once

#include "scene/folding.h"
#include "scene/geometry.h"
#include "scene/snake_pose.h"

typedef struct {
    vec3s anchor;
    // These unit vectors point away from the surface, and the way the snake is going.
    vec3s up;
    vec3s forward;
    float distance;
    // It runs from 0 to 1. At 1 the camera looks at the anchor itself and from higher up.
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

// `top` is the direction on the map to have at the top of the picture, and `heading` the one that
// the snake is going in, or zero not to look ahead. `zoom` is 1 for ordinary play.
CameraGoal chase_head(const Folding *folding, vec2s top, vec2s heading, bool steady, float zoom);

// Keeps the attitude of `near`, from far enough off to see the whole surface.
CameraGoal chase_from_afar(const Folding *folding, CameraGoal near);
// This goal circles the whole surface.
CameraGoal chase_overview(const Folding *folding, float seconds);

// The part of a board that the camera keeps in the picture.
typedef struct {
    vec2s centre;
    // The camera is this many cells from the centre.
    float distance;
} Framing;

// Frames the whole map, or where there are portals, the room that the head is in. A board too large
// to be read at once is framed round the head. `aspect` is the picture's width over its height, and
// `room` has the shares of its width and height that the board may take.
Framing framing_of_board(const Map *map, const SnakePose *pose, float aspect, vec2s room);
