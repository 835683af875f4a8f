// The shape that the map is drawn on, and which side of it the player looks from.
//
// A mirrored player looks from the other side of the surface. A plane, sphere or torus has a side
// that is no place for a camera, so there the player sees a mirror image from outside. A fold
// gets there by ending on the surface's mirror image; a portal, by turning the picture over.
#pragma once

#include "rules/world.h"
#include "scene/geometry.h"

typedef struct {
    Shape shape;
    // From 0 to 1, before easing.
    float progress;
    // 1 or -1: the camera is along the normal, or against it.
    float side;
    // 1 or -1: the picture as it is, or flipped left to right. `flip` eases to `wanted_flip`.
    float wanted_flip;
    float flip;
    float flip_angle;
} Folding;

Folding folding_start(const World *world);
// `time` is the player's, in ticks. The shape comes to rest as the links change.
void folding_advance(Folding *folding, Fold fold, double time, float seconds);
// Chooses the side and the flip for a player with this hand.
void folding_face(Folding *folding, bool mirrored, float seconds);
