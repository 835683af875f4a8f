#include "render/gpu.h"

#include "base/alloc.h"
#include "base/numbers.h"

#include <string.h>

static const struct {
    const char *file;
    bool placings[PLACING_COUNT];
    bool bends;
    const char *extra;
} PROGRAMS[PROGRAM_COUNT] = {
    [PROGRAM_FLOOR] = {.file = "floor.glsl",
                       .bends = true,
                       .placings = {[ON_SURFACE] = true, [CELL_NUMBERS] = true},
                       .extra = "paper.glsl"},
    [PROGRAM_BLOCK] =
        {.file = "block.glsl",
         .bends = true,
         .placings = {[ON_SURFACE] = true, [FROM_INSIDE] = true, [CELL_NUMBERS] = true}},
    [PROGRAM_TUBE] =
        {.file = "tube.glsl",
         .bends = true,
         .placings = {[ON_SURFACE] = true, [FROM_INSIDE] = true, [CELL_NUMBERS] = true},
         .extra = "tube_ring.glsl"},
    [PROGRAM_FOOD] =
        {.file = "food.glsl",
         .bends = true,
         .placings = {[ON_SURFACE] = true, [FROM_INSIDE] = true, [CELL_NUMBERS] = true}},
    [PROGRAM_MODEL] =
        {.file = "model.glsl",
         .extra = "rigid.glsl",
         .placings = {[ON_SURFACE] = true, [FROM_INSIDE] = true, [CELL_NUMBERS] = true}},
    [PROGRAM_CONFETTI] = {.file = "confetti.glsl",
                          .extra = "rigid.glsl",
                          .placings = {[ON_SURFACE] = true, [FROM_INSIDE] = true}},
    [PROGRAM_SKY] = {.file = "sky.glsl", .placings = {[ON_SURFACE] = true}},
    [PROGRAM_FOLD_INSET] = {.file = "fold_inset.glsl", .placings = {[ON_SURFACE] = true}},
    [PROGRAM_FLAT_CELLS] = {.file = "flat_cells.glsl",
                            .placings = {[ON_SURFACE] = true},
                            .extra = "flat_no_land.glsl"},
    [PROGRAM_FLAT_LAND] = {.file = "flat_cells.glsl",
                           .placings = {[ON_SURFACE] = true},
                           .extra = "flat_land.glsl"},
    [PROGRAM_FLAT_SPOT] = {.file = "flat_spot.glsl", .placings = {[ON_SURFACE] = true}},
    [PROGRAM_FLAT_SHADOW] = {.file = "flat_shadow.glsl", .placings = {[ON_SURFACE] = true}},
    [PROGRAM_FLAT_TUBE] = {.file = "flat_tube.glsl",
                           .placings = {[ON_SURFACE] = true},
                           .extra = "tube_ring.glsl"},
    [PROGRAM_CANVAS_SHAPE] = {.file = "canvas.glsl",
                              .placings = {[ON_CANVAS] = true},
                              .extra = "plain.glsl"},
    [PROGRAM_CANVAS_IMAGE] = {.file = "canvas.glsl", .placings = {[ON_CANVAS] = true}},
    [PROGRAM_PICTURE] = {.file = "picture.glsl", .placings = {[ON_CANVAS] = true}},
    [PROGRAM_EDITED_SHAPE] = {.file = "edited_shape.glsl", .placings = {[ON_CANVAS] = true}},
    [PROGRAM_GROUND] = {.file = "ground.glsl",
                        .placings = {[FROM_INSIDE] = true},
                        .extra = "paper.glsl"},
    [PROGRAM_WEDGE] = {.file = "wedge.glsl", .placings = {[FROM_INSIDE] = true}},
    [PROGRAM_ROCK] = {.file = "rock.glsl", .placings = {[FROM_INSIDE] = true}},
    [PROGRAM_SCREEN] = {.file = "screen.glsl", .placings = {[FROM_INSIDE] = true}},
};

bool gpu_is_missing(const Gpu *gpu, Program program, Placing placing) {
    return PROGRAMS[program].placings[placing] && !gpu->programs[program][placing] &&
           !gpu->is_rejected[program][placing];
}

void gpu_compile(Gpu *gpu, Program program, Placing placing) {
    if (!gpu_is_missing(gpu, program, placing)) {
        return;
    }
    const char *name = PROGRAMS[program].file;
    const char *extra = PROGRAMS[program].extra;
    GLuint compiled = shader_compile(&(ShaderRecipe){.name = name,
                                                     .placing = placing,
                                                     .bends = PROGRAMS[program].bends,
                                                     .extra = extra ? shader_source(extra) : NULL,
                                                     .text = shader_source(name)},
                                     &gpu->rejection);
    if (compiled && shader_link(name, compiled, &gpu->rejection)) {
        gpu->programs[program][placing] = compiled;
    } else {
        gpu->is_rejected[program][placing] = true;
    }
}

bool gpu_prepare(Gpu *gpu, Placing placing) {
    for (Program program = 0; program < PROGRAM_COUNT; program++) {
        gpu_compile(gpu, program, placing);
    }
    return gpu_can_draw(gpu, placing);
}

bool gpu_init(Gpu *gpu, Error *error) {
    // Without these, not even a menu could say what is wrong.
    static const Program VITAL[] = {PROGRAM_CANVAS_SHAPE, PROGRAM_CANVAS_IMAGE, PROGRAM_PICTURE};
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    *gpu = (Gpu){.is_llvmpipe = !shader_dialect_is_es() && strstr(renderer, "llvmpipe")};
    glGenVertexArrays(1, &gpu->empty_array);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    for (int i = 0; i < COUNT_OF(VITAL); i++) {
        gpu_compile(gpu, VITAL[i], ON_CANVAS);
    }
    if (gpu->rejection.text[0]) {
        *error = gpu->rejection;
        gpu_free(gpu);
        return false;
    }
    return true;
}

bool gpu_can_draw(const Gpu *gpu, Placing placing) {
    // Both kinds of view lay the flat map on their floors. They can do without a sky.
    static const Program FLAT[] = {PROGRAM_FLAT_CELLS, PROGRAM_FLAT_LAND, PROGRAM_FLAT_SPOT,
                                   PROGRAM_FLAT_TUBE};
    for (int i = 0; i < COUNT_OF(FLAT); i++) {
        if (gpu->is_rejected[FLAT[i]][ON_SURFACE]) {
            return false;
        }
    }
    for (int which = 0; which < PROGRAM_COUNT; which++) {
        if (gpu->is_rejected[which][placing]) {
            return false;
        }
    }
    return true;
}

void gpu_free(Gpu *gpu) {
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        for (int placing = 0; placing < PLACING_COUNT; placing++) {
            glDeleteProgram(gpu->programs[i][placing]);
        }
    }
    glDeleteVertexArrays(1, &gpu->empty_array);
}

// Returns the wanted placing if the program has it, or else the first that it has.
static Placing placing_for(Program program, Placing wanted) {
    if (PROGRAMS[program].placings[wanted]) {
        return wanted;
    }
    Placing first = 0;
    while (!PROGRAMS[program].placings[first]) {
        first++;
    }
    return first;
}

static bool is_optional(Program program) {
    return program == PROGRAM_FOOD || program == PROGRAM_CONFETTI || program == PROGRAM_FLAT_SPOT ||
           program == PROGRAM_FLAT_SHADOW || program == PROGRAM_FLAT_TUBE;
}

void gpu_use(Gpu *gpu, Program program) {
    Placing placing = placing_for(program, gpu->placing);
    if (!gpu->skips_missing && !(gpu->skips_missing_optional && is_optional(program))) {
        gpu_compile(gpu, program, placing);
    }
    gpu->current = gpu->programs[program][placing];
    // Its uniforms are still set, and need some program to be ignored by.
    glUseProgram(gpu->current ? gpu->current : gpu->programs[PROGRAM_PICTURE][ON_CANVAS]);
}

void gpu_draw(const Gpu *gpu, GLenum mode, int vertices, int instances) {
    if (gpu->current) {
        glDrawArraysInstanced(mode, 0, vertices, instances);
    }
}

void gpu_draw_indexed(const Gpu *gpu, int first_index, int indices, int instances) {
    if (gpu->current) {
        glDrawElementsInstanced(GL_TRIANGLES, indices, GL_UNSIGNED_INT,
                                gpu_offset(first_index * sizeof(GLuint)), instances);
    }
}

void gpu_start_rasterising(const Gpu *gpu) {
    if (gpu->is_llvmpipe) {
        glFlush();
    }
}

// Mesa lays an array out anew once it has changed a few times, and its software renderer then
// compiles the vertex shader again. Changing it now, between draws of nothing, saves that.
void gpu_expect_array_to_change(Gpu *gpu) {
    enum { CHANGES = 5, UNUSED_ATTRIBUTE = 15 };
    gpu_use(gpu, PROGRAM_PICTURE);
    for (int i = 0; i < CHANGES && gpu->is_llvmpipe; i++) {
        glEnableVertexAttribArray(UNUSED_ATTRIBUTE);
        glDisableVertexAttribArray(UNUSED_ATTRIBUTE);
        gpu_draw(gpu, GL_POINTS, 0, 1);
    }
}

GLint gpu_uniform(const Gpu *gpu, const char *name) {
    return gpu->current ? glGetUniformLocation(gpu->current, name) : -1;
}

void gpu_set_int(const Gpu *gpu, const char *name, int value) {
    glUniform1i(gpu_uniform(gpu, name), value);
}

void gpu_set_float(const Gpu *gpu, const char *name, float value) {
    glUniform1f(gpu_uniform(gpu, name), value);
}

void gpu_set_vec2(const Gpu *gpu, const char *name, vec2s value) {
    glUniform2fv(gpu_uniform(gpu, name), 1, value.raw);
}

void gpu_set_vec3(const Gpu *gpu, const char *name, vec3s value) {
    glUniform3fv(gpu_uniform(gpu, name), 1, value.raw);
}

void gpu_set_vec4(const Gpu *gpu, const char *name, vec4s value) {
    glUniform4fv(gpu_uniform(gpu, name), 1, value.raw);
}

void gpu_set_mat4(const Gpu *gpu, const char *name, mat4s value) {
    glUniformMatrix4fv(gpu_uniform(gpu, name), 1, GL_FALSE, value.raw[0]);
}

void gpu_fill_buffer(Gpu *gpu, GLenum target, GLuint *buffer, const void *data, size_t size) {
    bool refilled = *buffer != 0;
    if (!refilled) {
        glGenBuffers(1, buffer);
    }
    glBindBuffer(target, *buffer);
    glBufferData(target, (GLsizeiptr)size, data,
                 refilled || !data ? GL_DYNAMIC_DRAW : GL_STATIC_DRAW);
    if (data) {
        gpu->uploaded_bytes += (int64_t)size;
    }
}

void gpu_write_buffer(Gpu *gpu, GLuint buffer, size_t offset, const void *data, size_t size) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)offset, (GLsizeiptr)size, data);
    gpu->uploaded_bytes += (int64_t)size;
}

const void *gpu_offset(size_t bytes) {
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr)
}

void gpu_float_attribute(int location, int floats, size_t stride, size_t offset, int divisor) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, (GLsizei)stride,
                          gpu_offset(offset));
    glVertexAttribDivisor(location, divisor);
}

static GLuint make_texture(TextureUnit unit, int width, int height, GLint internal_format,
                           GLenum format, const void *pixels) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    gpu_bind_texture(unit, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, internal_format, width, height, 0, format, GL_UNSIGNED_BYTE,
                 pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

GLuint gpu_make_texture(Gpu *gpu, TextureUnit unit, int width, int height, int channels,
                        const void *pixels) {
    if (pixels) {
        gpu->uploaded_bytes += (int64_t)width * height * channels;
    }
    if (channels == 1) {
        return make_texture(unit, width, height, GL_R8, GL_RED, pixels);
    }
    return make_texture(unit, width, height, GL_RGBA8, GL_RGBA, pixels);
}

// glGenerateMipmap has Mesa compile shaders that it never caches, which delays every start.
void gpu_add_mipmaps(Gpu *gpu, int width, int height, uint8_t *pixels) {
    for (int level = 1; width > 1 || height > 1; level++) {
        int right = width > 1 ? 4 : 0;
        int below = height > 1 ? 4 * width : 0;
        width = max_int(width / 2, 1);
        height = max_int(height / 2, 1);
        for (int i = 0; i < 4 * width * height; i++) {
            int first = 2 * (i / 4 / width * below + i / 4 % width * right) + i % 4;
            int sum = pixels[first] + pixels[first + right] + pixels[first + below] +
                      pixels[first + below + right];
            pixels[i] = (uint8_t)((sum + 2) / 4);
        }
        glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     pixels);
        gpu->uploaded_bytes += 4 * (int64_t)width * height;
    }
}

void gpu_write_texture_row(Gpu *gpu, int row, int width, const void *pixels) {
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, row, width, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    gpu->uploaded_bytes += 4 * (int64_t)width;
}

// Only this one texture takes the window's order of channels, which OpenGL ES has no name for. With
// that order Mesa 22 drops whole tiles of an image that is blended, such as the minimap.
GLuint gpu_make_picture_texture(int width, int height) {
    const GLenum bgra = 0x80E1;
    return make_texture(UNIT_IMAGE, width, height, GL_RGBA, shader_dialect_is_es() ? GL_RGBA : bgra,
                        NULL);
}

void gpu_bind_texture(TextureUnit unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
}
