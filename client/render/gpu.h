// The few OpenGL chores that every part of the renderer shares. Every upload goes through here,
// so that it is counted.
#pragma once

#include "render/shader.h"
#include "scene/geometry.h"

typedef enum {
    PROGRAM_FLOOR,
    PROGRAM_BLOCK,
    PROGRAM_TUBE,
    PROGRAM_FOOD,
    PROGRAM_MODEL,
    PROGRAM_CONFETTI,
    PROGRAM_SKY,
    PROGRAM_FOLD_INSET,
    PROGRAM_FLAT_CELLS,
    PROGRAM_FLAT_LAND,
    PROGRAM_FLAT_SPOT,
    PROGRAM_FLAT_SHADOW,
    PROGRAM_FLAT_TUBE,
    PROGRAM_CANVAS_SHAPE,
    PROGRAM_CANVAS_IMAGE,
    PROGRAM_PICTURE,
    PROGRAM_EDITED_SHAPE,
    PROGRAM_GROUND,
    PROGRAM_WEDGE,
    PROGRAM_ROCK,
    PROGRAM_SCREEN,
    PROGRAM_COUNT,
} Program;

// Needs a current context for as long as it lives.
typedef struct {
    GLuint programs[PROGRAM_COUNT][PLACING_COUNT];
    // The driver has rejected these, and they draw nothing.
    bool is_rejected[PROGRAM_COUNT][PLACING_COUNT];
    // gpu_use picks this placing, where a program has more than one.
    Placing placing;
    // This is 0 if the program in use is rejected or missing, and nothing is then drawn.
    GLuint current;
    // A program is compiled when it is first used. While this is set it draws nothing instead.
    bool skips_missing;
    // This does the same, but only for food, shadows and the like, which a player can do without
    // briefly.
    bool skips_missing_optional;
    // This says why the driver last rejected a program, until its reader empties it.
    Error rejection;
    // Calls go straight to Mesa's software renderer. A browser in between would refuse some of the
    // tricks for it.
    bool is_llvmpipe;
    // This array is for shaders that make their vertices from nothing.
    GLuint empty_array;
    int64_t uploaded_bytes;
} Gpu;

bool gpu_init(Gpu *gpu, Error *error);
// Returns whether the program is drawn in that placing, and has yet to be compiled for it.
bool gpu_is_missing(const Gpu *gpu, Program program, Placing placing);
// It is slow while the driver has nothing cached, and does nothing unless the program is missing.
void gpu_compile(Gpu *gpu, Program program, Placing placing);
// Compiles all of a placing's programs, and returns whether they can be drawn with.
bool gpu_prepare(Gpu *gpu, Placing placing);
// Returns whether the driver has rejected none of the programs that a view of this placing needs.
bool gpu_can_draw(const Gpu *gpu, Placing placing);
void gpu_free(Gpu *gpu);

void gpu_use(Gpu *gpu, Program program);
// Both draw with the program in use. The second draws triangles, from the bound indices.
void gpu_draw(const Gpu *gpu, GLenum mode, int vertices, int instances);
void gpu_draw_indexed(const Gpu *gpu, int first_index, int indices, int instances);
// Has Mesa's software renderer start on what has been drawn so far. A phone's GPU would lose by it.
void gpu_start_rasterising(const Gpu *gpu);
// Call it on a bound vertex array whose attributes will often be pointed elsewhere.
void gpu_expect_array_to_change(Gpu *gpu);
// Returns where a uniform of the program in use is, or -1, which OpenGL ignores.
GLint gpu_uniform(const Gpu *gpu, const char *name);
// These set one.
void gpu_set_int(const Gpu *gpu, const char *name, int value);
void gpu_set_float(const Gpu *gpu, const char *name, float value);
void gpu_set_vec2(const Gpu *gpu, const char *name, vec2s value);
void gpu_set_vec3(const Gpu *gpu, const char *name, vec3s value);
void gpu_set_vec4(const Gpu *gpu, const char *name, vec4s value);
void gpu_set_mat4(const Gpu *gpu, const char *name, mat4s value);

// Binds the buffer, making it if it is 0, and replaces its storage. `data` may be NULL.
void gpu_fill_buffer(Gpu *gpu, GLenum target, GLuint *buffer, const void *data, size_t size);
void gpu_write_buffer(Gpu *gpu, GLuint buffer, size_t offset, const void *data, size_t size);
// Sets up an attribute of floats in the bound buffer. A divisor of 1 makes it one for each
// instance.
void gpu_float_attribute(int location, int floats, size_t stride, size_t offset, int divisor);
// OpenGL takes offsets into buffers as pointers.
const void *gpu_offset(size_t bytes);

// A pixel has 1 or 4 channels of a byte each. The texture is left bound, filtered and clamped.
GLuint gpu_make_texture(Gpu *gpu, TextureUnit unit, int width, int height, int channels,
                        const void *pixels);
// Gives the bound texture its smaller levels, from its own pixels of 4 channels, which it spoils.
void gpu_add_mipmaps(Gpu *gpu, int width, int height, uint8_t *pixels);
// Writes to the bound texture, which has 4 channels.
void gpu_write_texture_row(Gpu *gpu, int row, int width, const void *pixels);
// The world is drawn into this texture, and then stretched over the window. See picture.glsl.
GLuint gpu_make_picture_texture(int width, int height);
void gpu_bind_texture(TextureUnit unit, GLuint texture);
