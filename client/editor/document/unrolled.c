#include "document/unrolled.h"

#include "base/numbers.h"

#include <stdlib.h>

Area area_between(const Map *map, Spot from, Spot to) {
    int x = clamp_int(to.x, from.x - map->width + 1, from.x + map->width - 1);
    int y = clamp_int(to.y, from.y - map->height + 1, from.y + map->height - 1);
    return (Area){min_int(from.x, x), min_int(from.y, y), abs(x - from.x) + 1, abs(y - from.y) + 1};
}

static Spot copy_at(const Map *map, vec2s point) {
    return spot_at(v2(point.x / (float)map->width, point.y / (float)map->height));
}

// Takes a point of the map to the same point of that copy, from the copy's own corner, or back.
static vec2s flipped_for(const Map *map, Spot copy, vec2s point) {
    bool is_odd_across = copy.x % 2 != 0;
    bool is_odd_down = copy.y % 2 != 0;
    bool flips_x = false;
    bool flips_y = false;
    if (map->topology == TOPOLOGY_SPHERE) {
        flips_x = flips_y = is_odd_across != is_odd_down;
    } else if (map->topology != TOPOLOGY_TORUS) {
        flips_x = map->topology == TOPOLOGY_PROJECTIVE && is_odd_down;
        flips_y = is_odd_across;
    }
    return v2(flips_x ? (float)map->width - point.x : point.x,
              flips_y ? (float)map->height - point.y : point.y);
}

static vec2s corner_of(const Map *map, Spot copy) {
    return v2((float)(copy.x * map->width), (float)(copy.y * map->height));
}

Cell unrolled_cell(const Map *map, Spot spot) {
    if (spot_is_on_map(map, spot)) {
        return map_cell(map, spot.x, spot.y);
    }
    if (map->topology == TOPOLOGY_PLANE) {
        return CELL_NONE;
    }
    vec2s middle = v2((float)spot.x + 0.5f, (float)spot.y + 0.5f);
    Spot copy = copy_at(map, middle);
    Spot on_map = spot_at(flipped_for(map, copy, sub2(middle, corner_of(map, copy))));
    return map_cell(map, on_map.x, on_map.y);
}

vec2s unrolled_nearest(const Map *map, vec2s point, vec2s near) {
    if (map->topology == TOPOLOGY_PLANE) {
        return point;
    }
    Spot middle = copy_at(map, near);
    vec2s nearest = point;
    for (int i = 0; i < 9; i++) {
        Spot copy = {middle.x + i % 3 - 1, middle.y + i / 3 - 1};
        vec2s image = add2(corner_of(map, copy), flipped_for(map, copy, point));
        if (glms_vec2_distance2(image, near) < glms_vec2_distance2(nearest, near)) {
            nearest = image;
        }
    }
    return nearest;
}
