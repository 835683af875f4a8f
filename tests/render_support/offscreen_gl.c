#include "render_support/offscreen_gl.h"

void open_offscreen_gl(OffscreenGl *gl) {
    Error error;
    if (!window_open(&gl->window, 64, 64, &error) || !gpu_init(&gl->gpu, &error) ||
        !gpu_prepare_world(&gl->gpu, &error)) {
        fail_msg("%s", error.text);
    }
    gl->target = target_deep(&gl->gpu, PICTURE_WIDTH, PICTURE_HEIGHT, 1);
}

void close_offscreen_gl(OffscreenGl *gl) {
    target_free(&gl->target);
    gpu_free(&gl->gpu);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    window_close(&gl->window);
}

static vec3s transformed(mat4s matrix, vec3s position) {
    vec4s result = glms_mat4_mulv(matrix, glms_vec4(position, 1));
    return scale3(glms_vec3(result), 1 / result.w);
}

vec3s offscreen_gl_seen_towards(mat4s to_clip, vec3s position) {
    vec3s spot = transformed(to_clip, position);
    float depth = 0;
    glReadPixels((int)((0.5f + 0.5f * spot.x) * PICTURE_WIDTH),
                 (int)((0.5f + 0.5f * spot.y) * PICTURE_HEIGHT), 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT,
                 &depth);
    return transformed(glms_mat4_inv(to_clip), v3(spot.x, spot.y, 2 * depth - 1));
}
