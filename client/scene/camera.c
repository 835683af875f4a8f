#include "scene/camera.h"

// Rates of easing, per second. Turning is the slowest, because it moves the whole picture.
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
    return (Camera){goal, goal};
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
