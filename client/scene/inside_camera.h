// Where space is seen from, in the views from inside it. All that eases is measured from the head
// and in the player's own left and right, so crossing a link changes none of it.
#pragma once

#include "scene/camera.h"
#include "scene/geometry.h"
#include "scene/snake_pose.h"

// At a zoom of 1, the unfolded view's camera is this many cells from what it looks at.
enum { UNFOLDED_DISTANCE = 20 };

typedef enum { LENS_FLAT, LENS_HYPERBOLIC, LENS_ELLIPTIC } Lens;
enum { LENS_COUNT = 3 };
// The list ends with NULL.
extern const char *const LENS_NAMES[];

typedef struct {
    // The head is always strictly inside this cell.
    Cell cell;
    MapPose head;
    // How far the camera's facing is to the right of the head's. It eases twice over.
    float yaw;
    float middle_yaw;
    // It goes from 0 to 1 as a steady camera stops looking ahead.
    float steadiness;
    // `lag` leads from the head to where the camera has got to, and `correction` is what is left of
    // a corrected prediction. Both are measured to the right and ahead.
    vec2s lag;
    vec2s correction;
    // These lead from the head to a framed board, and from there to where the camera has got to.
    vec2s to_board;
    vec2s glide;
    float zoom;
    float curvature;
    // It goes from 0 to 1 as the haze draws back after a move to another snake or life.
    float opening;

    // The camera last followed these.
    const SnakePose *pose;
    int life;
    double head_at;
    double turned;
} InsideCamera;

typedef struct {
    // The pose is NULL when there is nothing to follow.
    const SnakePose *pose;
    View view;
    Lens lens;
    float zoom;
    float seconds;
    // The camera keeps the snake's `up` at the top of the picture.
    bool steady;
    // Unless this is NULL, the camera looks at it in place of the head.
    const Framing *board;
} InsideCameraMoment;

// The camera starts on the open cell nearest the middle of the map.
InsideCamera inside_camera_start(const Map *map);
void inside_camera_update(InsideCamera *inside_camera, const Map *map,
                          const InsideCameraMoment *moment);
