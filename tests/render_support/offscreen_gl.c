#include "render_support/offscreen_gl.h"

static void open_window(OffscreenGl *gl) {
    Error error;
    if (!window_open(&gl->window, 64, 64, &error)) {
        fail_msg("%s", error.text);
    }
}

static void prepare(OffscreenGl *gl) {
    Error error;
    if (!gpu_init(&gl->gpu, &error)) {
        fail_msg("%s", error.text);
    }
    gl->target = target_deep(PICTURE_WIDTH, PICTURE_HEIGHT, 1);
}

void open_offscreen_gl(OffscreenGl *gl) {
    open_window(gl);
    prepare(gl);
}

// The functions that GLEW has loaded for the window serve whichever context is current.
void open_offscreen_gles(OffscreenGl *gl) {
    open_window(gl);
    SDL_GL_DeleteContext(gl->window.context);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    gl->window.context = SDL_GL_CreateContext(gl->window.window);
    if (!gl->window.context) {
        fail_msg("%s", SDL_GetError());
    }
    // Mesa gives a later version unless MESA_GLES_VERSION_OVERRIDE holds it back.
    assert_non_null(strstr((const char *)glGetString(GL_VERSION), "OpenGL ES 3.0"));
    prepare(gl);
}

void close_offscreen_gl(OffscreenGl *gl) {
    target_free(&gl->target);
    gpu_free(&gl->gpu);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    window_close(&gl->window);
}

void draw_and_read(OffscreenGl *gl, Renderer *renderer, const Scene *scene, uint8_t *pixels) {
    renderer_draw(renderer, scene, &gl->target);
    glReadPixels(0, 0, PICTURE_WIDTH, PICTURE_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

double changed_share(const uint8_t *first, const uint8_t *second) {
    int changed = 0;
    for (int i = 0; i < PICTURE_BYTES; i++) {
        if (abs(first[i] - second[i]) > 12) {
            changed++;
        }
    }
    return changed / (0.75 * PICTURE_BYTES);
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
