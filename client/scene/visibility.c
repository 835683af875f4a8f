#include "scene/visibility.h"

#include "base/numbers.h"

static float facing_of(const Scene *scene, mat4s frame) {
    vec3s to_eye = sub3(camera_eye(&scene->camera), frame_position(frame));
    return dot3(unit3(frame_up(frame)), unit3(to_eye));
}

// Returns 1 or -1 for the side of the floor at the point that runs on from the side which the
// camera sees at the head. It is 0 where only a portal or nothing joins the two.
static float seen_side_at(const Scene *scene, vec2s point) {
    const Map *map = scene_map(scene);
    Cell cell = map_cell(map, clamp_int((int)point.x, 0, map->width - 1),
                         clamp_int((int)point.y, 0, map->height - 1));
    const Bearing *bearing = surroundings_find(&scene->surroundings, cell);
    if (!bearing || bearing->portal_mouth != CELL_NONE) {
        return 0;
    }
    const Bearing *head = &scene->surroundings.bearings[0];
    float side = facing_of(scene, shape_frame(scene->shape, cell_centre(map, head->cell)));
    return copysignf(1, bearing->mirrored == head->mirrored ? side : -side);
}

Visibility visibility_of(const Scene *scene, vec2s point, float height, float reach) {
    float on_foot = shape_distance(scene->shape, point);
    if (on_foot >= reach) {
        return (Visibility){0};
    }
    mat4s frame = shape_frame(scene->shape, point);
    float facing = facing_of(scene, frame);
    float side = seen_side_at(scene, point);
    // What stands on the floor still shows where the floor itself is edge on.
    float before_horizon = side != 0 ? glm_smoothstep(-0.05f, 0.1f, side * facing)
                                     : glm_smoothstep(0.15f, 0.35f, fabsf(facing));
    // Floor that is much nearer through space than on foot has curled back behind the player's.
    float straightness = (length3(frame_position(frame)) + 2) / (on_foot + 2);
    float in_the_open = glm_smoothstep(0.55f, 0.65f, straightness);
    return (Visibility){
        .strength = scene->priority * fminf(reach - on_foot, 1) * before_horizon * in_the_open,
        .position = add3(frame_position(frame), scale3(frame_up(frame), copysignf(height, facing))),
    };
}

// Returns whether the line through the two points passes through the cell that has this frame.
static bool line_meets_cell(vec3s from, vec3s to, mat4s frame) {
    mat4s to_cell = glms_mat4_inv(frame);
    from = glms_mat4_mulv3(to_cell, from, 1);
    to = glms_mat4_mulv3(to_cell, to, 1);
    vec3s met = glms_vec3_lerp(from, to, from.y / (from.y - to.y));
    // The cells overlap a little, since flat ones would leave cracks in a curved floor.
    return fabsf(met.x) < 0.65f && fabsf(met.z) < 0.65f;
}

bool visibility_is_covered(const Scene *scene, vec2s point) {
    if (!surface_crosses_itself(scene->topology)) {
        return false;
    }
    // Floor that is less than this much nearer on foot may be the point's own.
    const float own_floor = 3;
    float furthest = shape_distance(scene->shape, point) - own_floor;
    vec3s eye = camera_eye(&scene->camera);
    vec3s position = frame_position(shape_frame(scene->shape, point));
    const Surroundings *around = &scene->surroundings;
    for (int i = 0; i < around->count; i++) {
        const Bearing *bearing = &around->bearings[i];
        if (bearing->portal_mouth != CELL_NONE || length2(bearing->offset) > furthest) {
            continue;
        }
        mat4s frame = shape_frame(scene->shape, cell_centre(scene_map(scene), bearing->cell));
        // A snake shows above floor that is nearly edge on.
        if (fabsf(facing_of(scene, frame)) > 0.3f && line_meets_cell(eye, position, frame)) {
            return true;
        }
    }
    return false;
}
