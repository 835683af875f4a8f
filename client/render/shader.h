// Compiling a shader after the texts that all of them share.
#pragma once

#include "base/error.h"

// The renderer keeps to what OpenGL 3.3 and WebGL 2 share.
#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <GL/glew.h>
#endif

// How a shader puts the map in space. Those for things on the map are compiled both of the first
// two ways. CELL_NUMBERS is ON_SURFACE with cells in place of colours. One for the canvas knows
// nothing of the map.
typedef enum { ON_SURFACE, FROM_INSIDE, ON_CANVAS, CELL_NUMBERS, PLACING_COUNT } Placing;

typedef enum { BLOCK_VIEW, BLOCK_PANE } UniformBlock;

// Each sampler keeps one unit, in every program.
typedef enum { UNIT_IMAGE, UNIT_CELLS, UNIT_MARKS, UNIT_SKIN, UNIT_LAND } TextureUnit;

const char *shader_source(const char *name);

typedef struct {
    const char *name;
    Placing placing;
    // Its vertices call footing_at.
    bool bends;
    // One text holds both stages, and tells them apart by the macro VERTEX. `extra` goes before it.
    const char *extra;
    const char *text;
} ShaderRecipe;

// Returns the program, not yet linked, or 0.
GLuint shader_compile(const ShaderRecipe *recipe, Error *error);
// Deletes the program on failure.
bool shader_link(const char *name, GLuint program, Error *error);

bool shader_dialect_is_es(void);

typedef struct {
    const char *name;
    const unsigned char *text;
} ShaderSource;

// The build embeds the files of client/shaders here. The list ends with a NULL name.
extern const ShaderSource SHADER_SOURCES[];
