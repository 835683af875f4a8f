#include "render/target.h"

#include "base/alloc.h"
#include "base/numbers.h"

static Target begin_target(int width, int height) {
    Target target = {.width = width, .height = height};
    glGenFramebuffers(1, &target.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    return target;
}

static Target of_texture(GLuint texture, int width, int height) {
    Target target = begin_target(width, height);
    target.texture = texture;
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    return target;
}

Target target_flat(Gpu *gpu, TextureUnit unit, int width, int height) {
    return of_texture(gpu_make_texture(gpu, unit, width, height, 4, NULL), width, height);
}

static GLuint attach(const Target *target, GLenum attachment, GLenum format, int samples) {
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, format,
                                     target->width, target->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

Target target_deep(int width, int height, int samples) {
    GLint most_samples = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &most_samples);
    Target target;
    if (samples > 1) {
        target = begin_target(width, height);
    } else {
        target = of_texture(gpu_make_picture_texture(width, height), width, height);
    }
    samples = min_int(samples, most_samples);
    if (!target.texture) {
        target.colour = attach(&target, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples);
    }
    target.depth = attach(&target, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, samples);
    return target;
}

void target_free(Target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->texture);
    glDeleteRenderbuffers(1, &target->colour);
    glDeleteRenderbuffers(1, &target->depth);
    *target = (Target){0};
}

void target_bind(const Target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
}

void target_begin(const Target *target, vec3s colour) {
    target_bind(target);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glClearColor(sqrtf(colour.r), sqrtf(colour.g), sqrtf(colour.b), 1);
    glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT | GL_COLOR_BUFFER_BIT);
}

void target_copy(const Target *from, const Target *to) {
    target_place(from, to, 0, 0);
}

void target_place(const Target *from, const Target *to, int x, int y) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
    glBlitFramebuffer(0, 0, from->width, from->height, x, to->height - y - from->height,
                      x + from->width, to->height - y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

uint8_t *target_read(const Target *target) {
    uint8_t *pixels = alloc_zeroed((size_t)target->width * (size_t)target->height, 4);
    target_bind(target);
    glReadPixels(0, 0, target->width, target->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return pixels;
}

void target_stretch(Gpu *gpu, const Target *from, const Target *to) {
    target_bind(to);
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    gpu_use(gpu, PROGRAM_PICTURE);
    gpu_bind_texture(UNIT_IMAGE, from->texture);
    GLint filter = from->height == to->height ? GL_NEAREST : GL_LINEAR;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glBindVertexArray(gpu->empty_array);
    gpu_draw(gpu, GL_TRIANGLES, 6, 1);
    // Mesa would otherwise leave its fast path wherever the HUD is drawn next.
    gpu_start_rasterising(gpu);
}
