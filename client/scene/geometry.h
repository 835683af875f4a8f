// The surfaces, curved space, the paths of snakes, and poses on the map. This is also the C half of
// the dialect that is shared with the shaders; the GLSL half is shaders/dialect.glsl.
#pragma once

#include "rules/snake.h"
#include "space/space.h"

#include <cglm/struct.h>
#include <math.h>

#define TAU 6.2831853f
#define SHARED static inline
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a name being declared.
#define RECORD(name)                                                                               \
    typedef struct name name;                                                                      \
    struct name
#define v4 glms_vec4
#define add2 glms_vec2_add
#define sub2 glms_vec2_sub
#define times2 glms_vec2_mul
#define apply_matrix glms_mat4_mulv3
#define scale2 glms_vec2_scale
#define dot2 glms_vec2_dot
#define length2 glms_vec2_norm
#define add3 glms_vec3_add
#define sub3 glms_vec3_sub
#define scale3 glms_vec3_scale
#define mix3 glms_vec3_lerp
#define dot3 glms_vec3_dot
#define cross3 glms_vec3_cross
#define length3 glms_vec3_norm
#define unit3 glms_vec3_normalize
#define distance3 glms_vec3_distance

static inline vec2s v2(float x, float y) {
    return (vec2s){{x, y}};
}

static inline vec3s v3(float x, float y, float z) {
    return (vec3s){{x, y, z}};
}

static inline mat4s frame_of(vec3s x, vec3s y, vec3s z, vec3s position) {
    return (mat4s){
        .col = {glms_vec4(x, 0), glms_vec4(y, 0), glms_vec4(z, 0), glms_vec4(position, 1)}};
}

#include "shaders/surface.h"

#include "shaders/magnify.h"

#include "shaders/shape.h"

#include "shaders/curved.h"
#include "shaders/piece.h"

static inline vec3s frame_up(mat4s frame) {
    return glms_vec3(frame.col[1]);
}

static inline vec3s frame_forward(mat4s frame) {
    return glms_vec3(frame.col[2]);
}

static inline vec3s frame_position(mat4s frame) {
    return glms_vec3(frame.col[3]);
}

static inline vec2s cell_centre(const Map *map, Cell cell) {
    return v2((float)map_x(map, cell) + 0.5f, (float)map_y(map, cell) + 0.5f);
}

// The share of the way to its goal that an exponential ease covers in this time.
static inline float ease_share(float rate, float seconds) {
    return 1.0f - expf(-rate * seconds);
}

// The shape is not magnified, and lies where the surface's own formula has it.
Shape shape_at_rest(Topology topology, float width, float height);

// Where a rigid thing stands.
typedef struct {
    vec2s point;
    vec2s direction;
    // The axes are square, and each is as long as the cell is wide: y is the normal and z the way
    // it faces.
    mat4s frame;
} Stance;

Stance stance_at(Shape shape, vec2s point, vec2s direction);

static inline bool shape_has_inside(Shape shape) {
    return shape.curl >= 1 && (shape.surface == TOPOLOGY_SPHERE || shape.surface == TOPOLOGY_TORUS);
}

// For a shape that has an inside, returns 1 if the normals of its frames point outwards, or -1.
static inline float shape_outside(Shape shape) {
    return copysignf(1, glms_mat4_det(shape.placement.transform));
}

// A place on the map and a way of facing there, which can be carried through a link. Once it has
// been carried, the origin is where the same place seems to be from the far side.
typedef struct {
    vec2s origin;
    // These are unit vectors. For a mirrored snake `right` is anticlockwise from `forward`.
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

// The matrix takes (map x, height, map y) to axes in which x is to the right and z is behind.
mat4s map_pose_axes(const MapPose *map_pose);

static inline vec2s side_middle(const Map *map, Cell cell, Side side) {
    return add2(cell_centre(map, cell), scale2(side_vector((int)side), 0.5f));
}
