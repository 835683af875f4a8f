// The shape that the map is drawn on, as it follows the player and folds.
//
// A mirrored player sees a mirror image of the map. Crossing a seam gives them one by itself, since
// they are then on the other side of the surface. After a mirror portal the picture turns over.
#pragma once

#include "rules/world.h"
#include "scene/magnifier.h"
#include "scene/palette.h"

typedef struct {
    Shape shape;
    // A preview sets this for a cylinder or a Möbius strip, to show its true shape.
    bool shows_band;
    // These are for the surfaces before and after the last fold.
    Magnifier from;
    Magnifier to;
    // Progress runs from 0 to 1, and is not eased.
    float progress;
    // This counts the seconds since the last fold began, and is infinite before the first.
    float age;
    // On such a map, a surface that crosses itself is kept partly open in play.
    bool is_small_arena;
    // The magnifiers last followed these.
    vec2s head;
    bool mirrored;
    float amount;
    bool reduced_motion;
    // The flip runs from 1, for the picture as it is, to -1 for one flipped left to right.
    float flip;
    float flip_angle;
} Folding;

typedef struct {
    vec2s head;
    bool mirrored;
    // The head is moving, so the floor round it must stay joined until the links change.
    bool holds_floor;
    // The old surface stays as it is until the links change, and the picture then cuts to the new.
    bool reduced_motion;
    // This is how much to magnify, from 0 to 1.
    float amount;
    // With INFINITY it is all in place at once.
    float seconds;
} FoldingMoment;

Folding folding_start(const World *world);
// `time` is the player's, in ticks. The shape comes to rest as the links change.
void folding_advance(Folding *folding, Fold fold, double time, float seconds);
void folding_follow(Folding *folding, FoldingMoment moment);
// Where the floor is, `offset` cells from the focus.
vec3s folding_way_to(const Folding *folding, vec2s offset);
// These give a ball that holds the whole shape.
vec3s folding_centre(const Folding *folding);
float folding_radius(const Folding *folding);
// The first island has the surface's own palette, and the others take those of the other surfaces.
Palette folding_palette(const Folding *folding, const World *world, int island);
