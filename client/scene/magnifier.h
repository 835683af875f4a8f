// Keeps one surface magnified round a point of the map, and rolls it so that the point stays at the
// origin, level, with cells one unit across. The camera then works as it would over a flat map.
#pragma once

#include "scene/geometry.h"

typedef struct {
    int surface;
    vec2s size;
    // The focus eases towards `middle`, and that towards the head. Both are from -1 to 1 across the
    // map, but lie past its edge while they trail a head that has crossed a seam.
    vec2s middle;
    vec2s focus;
    // The floor here needs this much, before the player's choice is applied.
    float needed_strength;
    // The rotation may reflect too.
    mat4s rotation;
    // It is 1 or -1, and tells which side of the surface is up.
    float side;
    float scale;
    Placement placement;
} Magnifier;

typedef struct {
    // The head is measured in cells.
    vec2s head;
    // Whether it has just been mirrored, by a seam or by a portal.
    bool changed_hand;
    // The amount runs from 0, for the true shape, to 1.
    float amount;
    // INFINITY puts the focus there at once.
    float seconds;
} MagnifierMoment;

Magnifier magnifier_start(Topology topology, vec2s size);
void magnifier_follow(Magnifier *magnifier, const MagnifierMoment *moment);
// Takes the other's focus in place of following a head, and lies as the other does there.
void magnifier_mimic(Magnifier *magnifier, const Magnifier *other, float amount, float seconds);
// The x and z in space of the map's east at the focus, as a unit vector.
vec2s magnifier_east(const Magnifier *magnifier);

// Where the floor is, `offset` cells from the focus.
vec3s magnifier_way_to(const Magnifier *magnifier, vec2s offset);
// Returns 1 if the map is seen from above as the minimap has it, or -1 if as its mirror image.
float magnifier_hand(const Magnifier *magnifier);
