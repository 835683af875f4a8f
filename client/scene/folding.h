// The shape that the map is drawn on, as it follows the player and folds.
//
// A mirrored player sees a mirror image of the map. Crossing a seam gives them one by itself, since
// they are then on the other side of the surface. After a mirror portal the picture turns over.
#pragma once

#include "rules/world.h"
#include "scene/magnifier.h"

typedef struct {
    Shape shape;
    Magnifier from;
    Magnifier to;
    // Progress runs from 0 to 1, and is not eased.
    float progress;
    // The magnifiers last followed these.
    vec2s head;
    bool mirrored;
    float amount;
    // The flip runs from 1, for the picture as it is, to -1 for one flipped left to right.
    float flip;
    float flip_angle;
} Folding;

Folding folding_start(const World *world);
// `time` is the player's, in ticks. The shape comes to rest as the links change.
void folding_advance(Folding *folding, Fold fold, double time, float seconds);
// `amount` is how much to magnify, from 0 to 1. With `seconds` INFINITY it is all in place at once.
void folding_follow(Folding *folding, vec2s head, bool mirrored, float amount, float seconds);

// These give a ball that holds the whole shape.
vec3s folding_centre(const Folding *folding);
float folding_radius(const Folding *folding);
