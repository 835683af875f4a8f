// How the edges of the map are marked, on the floor and on the minimap alike.
#pragma once

#include "scene/palette.h"

typedef struct {
    // It is false where the edge is closed, and then the rest means nothing.
    bool open;
    bool mirrored;
    // The two halves that are glued together share a colour, and their arrows match up.
    vec3s colour;
    vec2s arrow;
} Seam;

// `half` is 0 for the north or west half of the side, and 1 for the other.
Seam seam_on(const Map *map, Topology topology, Side side, int half);
// Whether it is open on the first surface, and leads elsewhere or nowhere on the second.
bool seam_changes(const Map *map, Topology from, Topology to, Side side);
