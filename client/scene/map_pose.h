// A place on the map and a way of facing there, which can be carried through a link.
#pragma once

#include "scene/geometry.h"
#include "space/space.h"

// Once it has been carried, the origin is where the same place seems to be from the far side.
typedef struct {
    vec2s origin;
    // Unit vectors. For a mirrored snake `right` is anticlockwise from `forward`.
    vec2s right;
    vec2s forward;
} MapPose;

MapPose map_pose_facing(vec2s origin, vec2s forward, bool mirrored);
// `link` is where that side of the cell leads.
MapPose map_pose_through(MapPose map_pose, const Map *map, Cell cell, Side side, Link link);

// Angles run from straight ahead to the right.
static inline vec2s map_pose_direction(const MapPose *map_pose, float angle) {
    return add2(scale2(map_pose->right, sinf(angle)), scale2(map_pose->forward, cosf(angle)));
}

static inline float map_pose_angle_to(const MapPose *map_pose, vec2s point) {
    vec2s offset = sub2(point, map_pose->origin);
    return atan2f(dot2(offset, map_pose->right), dot2(offset, map_pose->forward));
}

static inline bool map_pose_is_mirrored(const MapPose *map_pose) {
    return glms_vec2_cross(map_pose->right, map_pose->forward) > 0;
}

// From (map x, height, map y) to axes in which x is to the right and z is behind.
mat4s map_pose_axes(const MapPose *map_pose);

static inline vec2s side_middle(const Map *map, Cell cell, Side side) {
    return add2(cell_centre(map, cell), scale2(side_vector((int)side), 0.5f));
}
