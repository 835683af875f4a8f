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
} Outlook;

Outlook outlook_facing(vec2s origin, vec2s forward, bool mirrored);
// `link` is where that side of the cell leads.
Outlook outlook_through(Outlook outlook, const Map *map, Cell cell, Side side, Link link);

// Angles run from straight ahead to the right.
static inline vec2s outlook_direction(const Outlook *outlook, float angle) {
    return add2(scale2(outlook->right, sinf(angle)), scale2(outlook->forward, cosf(angle)));
}

static inline float outlook_angle_to(const Outlook *outlook, vec2s point) {
    vec2s offset = sub2(point, outlook->origin);
    return atan2f(dot2(offset, outlook->right), dot2(offset, outlook->forward));
}

static inline bool outlook_is_mirrored(const Outlook *outlook) {
    return glms_vec2_cross(outlook->right, outlook->forward) > 0;
}

// From (map x, height, map y) to axes in which x is to the right and z is behind.
mat4s outlook_axes(const Outlook *outlook);

static inline vec2s side_middle(const Map *map, Cell cell, Side side) {
    return add2(cell_centre(map, cell), scale2(side_vector((int)side), 0.5f));
}
