#include "cave/spring.h"

// Per second squared. The rock is much stiffer than the pull back to the mount.
static const float ROCK_STIFFNESS = 170;
static const float MOUNT_STIFFNESS = 16;
static const float DAMPING = 17;
// In the middle of a column the field is level, and seems a long way from the surface.
static const float DEEPEST = 2.5f;
static const float LONGEST_STEP = 1.0f / 120;

Mount spring_apply(Spring *spring, const Rock *rock, const MapPose *viewer, Mount mount,
                   float seconds) {
    float clearance = mount.distance > 0 ? 1.4f : 0.3f;
    mat4s viewer_to_map = glms_mat4_transpose(map_pose_axes(viewer));
    mat4s to_map = glms_rotate_y(viewer_to_map, -mount.yaw);
    vec3s rest = add3(v3(viewer->origin.x, 0, viewer->origin.y),
                      glms_mat4_mulv3(viewer_to_map, mount_flat_eye(&mount), 0));
    int steps = (int)ceilf(seconds / LONGEST_STEP);
    for (int i = 0; i < steps; i++) {
        vec3s eye = add3(rest, glms_mat4_mulv3(to_map, spring->push, 0));
        vec3s gradient = rock_gradient(rock, eye);
        float squeeze = glm_clamp(
            clearance + rock_depth(rock, eye) / fmaxf(length3(gradient), 1e-3f), 0, DEEPEST);
        vec3s inward = glms_mat4_mulv3(glms_mat4_transpose(to_map), unit3(gradient), 0);
        vec3s force =
            add3(scale3(inward, ROCK_STIFFNESS * squeeze),
                 add3(scale3(spring->push, MOUNT_STIFFNESS), scale3(spring->velocity, DAMPING)));
        spring->velocity = sub3(spring->velocity, scale3(force, seconds / (float)steps));
        spring->push = add3(spring->push, scale3(spring->velocity, seconds / (float)steps));
    }
    mount.focus = add3(mount.focus, spring->push);
    // The camera stays over the floor, and keeps looking at the same point.
    vec3s eye = add3(spring->push,
                     v3(0, mount.distance * sinf(mount.pitch), mount.distance * cosf(mount.pitch)));
    if (mount.distance > 0) {
        eye = v3(eye.x, fmaxf(eye.y, 1.5f), fmaxf(eye.z, 1));
        mount.focus = sub3(mount.focus, v3(0, spring->push.y, spring->push.z));
        mount.pitch = atan2f(eye.y, eye.z);
        mount.distance = hypotf(eye.y, eye.z);
    }
    return mount;
}
