// Where the camera wants to be.
#pragma once

#include "scene/camera.h"
#include "scene/folding.h"

// `top` is the direction on the map to have at the top of the picture, and `heading` the one that
// the snake is going in, or zero not to look ahead. `zoom` is 1 for ordinary play.
CameraGoal chase_head(const Folding *folding, vec2s top, vec2s heading, bool steady, float zoom);

// The same attitude, from far enough off to see the whole surface.
CameraGoal chase_from_afar(const Folding *folding, CameraGoal near);
// Circling the whole surface.
CameraGoal chase_overview(const Folding *folding, float seconds);
