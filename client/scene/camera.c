#include "scene/camera.h"

#include "base/alloc.h"

#include <stdlib.h>

// These rates of easing are per second. Turning is the slowest, because it moves the whole picture.
static const float ANCHOR_RATE = 15;
static const float TILT_RATE = 11;
static const float TURN_RATE = 7;
static const float ZOOM_RATE = 4.5f;
// Easing in steps no longer than this makes it the same at any frame rate.
static const float LONGEST_STEP = 1.0f / 240;

static const float PITCH_DEGREES = 61;
static const float STEADY_PITCH_DEGREES = 72;
static const float FIELD_OF_VIEW_DEGREES = 50;
static const float CELLS_AHEAD = 2.2f;

Camera camera_at(CameraGoal goal) {
    return (Camera){.middle = goal, .now = goal};
}

// The forward direction is carried along with the tilt, and only then turned.
static void ease_attitude(CameraGoal *value, const CameraGoal *goal, float seconds) {
    vec3s axis = cross3(value->up, goal->up);
    float tilt = atan2f(length3(axis), dot3(value->up, goal->up));
    axis = length3(axis) > 1e-5f ? unit3(axis) : value->forward;
    vec3s wanted = glms_vec3_rotate(goal->forward, -tilt, axis);
    float turn =
        atan2f(dot3(cross3(value->forward, wanted), value->up), dot3(value->forward, wanted));
    vec3s forward =
        glms_vec3_rotate(value->forward, turn * ease_share(TURN_RATE, seconds), value->up);
    tilt *= ease_share(TILT_RATE, seconds);
    value->up = unit3(glms_vec3_rotate(value->up, tilt, axis));
    forward = glms_vec3_rotate(forward, tilt, axis);
    value->forward = unit3(sub3(forward, scale3(value->up, dot3(forward, value->up))));
}

static void ease_towards(CameraGoal *value, const CameraGoal *goal, float seconds) {
    value->anchor = mix3(value->anchor, goal->anchor, ease_share(ANCHOR_RATE, seconds));
    value->distance = glm_lerp(value->distance, goal->distance, ease_share(ZOOM_RATE, seconds));
    value->steadiness =
        glm_lerp(value->steadiness, goal->steadiness, ease_share(ZOOM_RATE, seconds));
    ease_attitude(value, goal, seconds);
}

void camera_ease(Camera *camera, CameraGoal goal, float seconds) {
    int steps = (int)ceilf(seconds / LONGEST_STEP);
    for (int i = 0; i < steps; i++) {
        ease_towards(&camera->middle, &goal, seconds / (float)steps);
        ease_towards(&camera->now, &camera->middle, seconds / (float)steps);
    }
}

vec3s camera_focus(const Camera *camera) {
    float ahead = CELLS_AHEAD * (1 - camera->now.steadiness);
    return add3(camera->now.anchor, scale3(camera->now.forward, ahead));
}

vec3s camera_eye(const Camera *camera) {
    float pitch = glm_rad(glm_lerp(PITCH_DEGREES, STEADY_PITCH_DEGREES, camera->now.steadiness));
    vec3s away =
        sub3(scale3(camera->now.up, sinf(pitch)), scale3(camera->now.forward, cosf(pitch)));
    return add3(camera_focus(camera), scale3(away, camera->now.distance));
}

mat4s camera_view(const Camera *camera) {
    return glms_lookat(camera_eye(camera), camera_focus(camera), camera->now.forward);
}

mat4s camera_projection(const Camera *camera, float aspect, float flip) {
    // A tall window widens the view, rather than losing the sides.
    float half_height = tanf(glm_rad(FIELD_OF_VIEW_DEGREES) / 2) / fminf(aspect, 1);
    mat4s projection = glms_perspective(2 * atanf(half_height), aspect, 0.1f * camera->now.distance,
                                        100 * camera->now.distance);
    projection.m00 *= copysignf(fmaxf(fabsf(flip), 0.02f), flip);
    return projection;
}

static const float CHASE_CELLS = 22;
// A steady camera has the head in the middle, and must show as far below it as a turning camera
// does above.
static const float STEADY_ZOOM = 1.3f;
// A plane has no horizon, so more of it is worth showing.
static const float PLANE_ZOOM = 1.05f;
// The camera leans by this many times the angle at which the floor ahead falls away.
static const float LEAN = 1.4f;
static const float LEAN_CELLS = 8;
static const float OVERVIEW_RADII = 2.6f;

static vec3s level(vec3s way) {
    return hypotf(way.x, way.z) > 1e-4f ? unit3(v3(way.x, 0, way.z)) : v3(0, 0, -1);
}

CameraGoal chase_head(const Folding *folding, vec2s top, vec2s heading, bool steady, float zoom) {
    vec3s ahead = folding_way_to(folding, scale2(heading, LEAN_CELLS));
    float lean =
        LEAN * glm_clamp(atan2f(-ahead.y, hypotf(ahead.x, ahead.z)), 0, 0.6f) * folding->amount;
    vec3s axis = cross3(v3(0, 1, 0), level(ahead));
    float extra_zoom = folding->to.surface == TOPOLOGY_PLANE ? PLANE_ZOOM : 1;
    if (steady) {
        lean *= 0.7f;
        extra_zoom *= STEADY_ZOOM;
    }
    zoom *= extra_zoom;
    // Cells grow as they leave a pinch.
    zoom *= glm_clamp(length3(ahead) / (LEAN_CELLS + 1), 1, 1.5f);
    return (CameraGoal){
        .anchor = scale3(ahead, steady ? 0.15f : 0.05f),
        .up = glms_vec3_rotate(v3(0, 1, 0), lean, axis),
        .forward = glms_vec3_rotate(level(folding_way_to(folding, scale2(top, 3))), lean, axis),
        .distance = CHASE_CELLS * zoom,
        .steadiness = steady ? 1 : 0,
    };
}

CameraGoal chase_overview(const Folding *folding, float seconds) {
    float angle = 0.25f * seconds;
    vec3s up = v3(0, 1, 0);
    vec3s forward = v3(sinf(angle), 0, -cosf(angle));
    if (folding->to.surface != TOPOLOGY_PLANE) {
        up = unit3(v3(0.55f * sinf(angle), 0.45f, 0.8f));
        forward = unit3(cross3(up, v3(1, 0, 0)));
    }
    mat4s rotation = folding->to.rotation;
    return (CameraGoal){
        .anchor = folding_centre(folding),
        .up = apply_matrix(rotation, up, 0),
        .forward = apply_matrix(rotation, forward, 0),
        .distance = OVERVIEW_RADII * folding_radius(folding),
    };
}

CameraGoal chase_from_afar(const Folding *folding, CameraGoal near) {
    near.anchor = folding_centre(folding);
    near.distance = fmaxf(1.1f * OVERVIEW_RADII * folding_radius(folding), near.distance);
    near.steadiness = 1;
    return near;
}

static const float NEAREST_BOARD = 10;
static const float FURTHEST_BOARD = 42;
static const float DISTANCE_FROM_LARGE_BOARD = 18;
// A flood that covers more than this has found a room too large to frame.
enum { MOST_ROOM_CELLS = 1024 };

typedef struct {
    vec2s least;
    vec2s most;
} Bounds;

// The bounds include the room's walls.
static Bounds room_around(const Map *map, Cell head) {
    Bounds bounds = {cell_centre(map, head), cell_centre(map, head)};
    bool *seen = alloc_zeroed((size_t)map_cell_count(map), sizeof *seen);
    Cell cells[MOST_ROOM_CELLS] = {head};
    int count = 1;
    for (int next = 0; next < count; next++) {
        for (int side = 0; side < SIDE_COUNT; side++) {
            Cell cell = space_gluing(map, TOPOLOGY_PLANE, cells[next], side).cell;
            if (cell == CELL_NONE || seen[cell]) {
                continue;
            }
            seen[cell] = true;
            bounds.least = glms_vec2_minv(bounds.least, cell_centre(map, cell));
            bounds.most = glms_vec2_maxv(bounds.most, cell_centre(map, cell));
            if (!tile_is_solid(map->tiles[cell]) && count < MOST_ROOM_CELLS) {
                cells[count++] = cell;
            }
        }
    }
    free(seen);
    // A margin keeps some of what shows through its portals.
    return (Bounds){sub2(bounds.least, v2(2, 2)), add2(bounds.most, v2(2, 2))};
}

Framing framing_of_board(const Map *map, const SnakePose *pose, float aspect, vec2s room) {
    Bounds bounds = {v2(0, 0), v2((float)map->width, (float)map->height)};
    if (map->portal_count > 0 && map->view != VIEW_SURFACE) {
        bounds = room_around(map, pose->head_segment.cell);
    }
    // What lies over a seam is part of the puzzle too.
    vec2s size =
        glms_vec2_adds(sub2(bounds.most, bounds.least), map->topology == TOPOLOGY_PLANE ? 0 : 3);
    if (side_dx(pose->up)) {
        size = v2(size.y, size.x);
    }
    // The board's near edge looks the largest, and the tops of its walls are a cell nearer still.
    float pitch = glm_rad(STEADY_PITCH_DEGREES);
    float cells_per_distance = 2 * tanf(glm_rad(FIELD_OF_VIEW_DEGREES) / 2) / fminf(aspect, 1);
    float distance =
        fmaxf(size.x / (aspect * room.x), size.y * sinf(pitch) / room.y) / cells_per_distance +
        size.y / 2 * cosf(pitch) + 1;
    if (distance > FURTHEST_BOARD) {
        return (Framing){.centre = pose->head.point, .distance = DISTANCE_FROM_LARGE_BOARD};
    }
    return (Framing){.centre = glms_vec2_lerp(bounds.least, bounds.most, 0.5f),
                     .distance = fmaxf(distance, NEAREST_BOARD)};
}
