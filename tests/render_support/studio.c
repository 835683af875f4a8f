#include "render_support/studio.h"

void open_studio(Studio *studio) {
    Error error;
    if (!window_open(&studio->window, 64, 64, &error) || !gpu_init(&studio->gpu, &error) ||
        !gpu_prepare_world(&studio->gpu, &error)) {
        fail_msg("%s", error.text);
    }
    studio->target = target_deep(&studio->gpu, PICTURE_WIDTH, PICTURE_HEIGHT, 1);
}

void close_studio(Studio *studio) {
    target_free(&studio->target);
    gpu_free(&studio->gpu);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    window_close(&studio->window);
}

static vec3s transformed(mat4s matrix, vec3s position) {
    vec4s result = glms_mat4_mulv(matrix, glms_vec4(position, 1));
    return scale3(glms_vec3(result), 1 / result.w);
}

vec3s studio_seen_towards(mat4s to_clip, vec3s position) {
    vec3s spot = transformed(to_clip, position);
    float depth = 0;
    glReadPixels((int)((0.5f + 0.5f * spot.x) * PICTURE_WIDTH),
                 (int)((0.5f + 0.5f * spot.y) * PICTURE_HEIGHT), 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT,
                 &depth);
    return transformed(glms_mat4_inv(to_clip), v3(spot.x, spot.y, 2 * depth - 1));
}
