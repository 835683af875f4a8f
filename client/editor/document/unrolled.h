// Copies of a glued map tile the whole plane, so a shape that is drawn past an edge lands on the
// cells that are joined to it.
#pragma once

#include "scene/geometry.h"

// This is a cell of that plane. The map itself has those from 0,0 to just short of its size.
typedef struct {
    int x;
    int y;
} Spot;

typedef struct {
    int x;
    int y;
    int width;
    int height;
} Area;

static inline Spot spot_at(vec2s point) {
    return (Spot){(int)floorf(point.x), (int)floorf(point.y)};
}

static inline bool spot_is_on_map(const Map *map, Spot spot) {
    return spot.x >= 0 && spot.y >= 0 && spot.x < map->width && spot.y < map->height;
}

// Both corners are in it. It stops short where it would be larger than the map.
Area area_between(const Map *map, Spot from, Spot to);

// Returns CELL_NONE beyond the edge of a flat plane.
Cell unrolled_cell(const Map *map, Spot spot);
// Returns the copy of a point on the map that is nearest to `near`.
vec2s unrolled_nearest(const Map *map, vec2s point, vec2s near);
