#include "render/shader.h"

#include "base/alloc.h"

#include <assert.h>
#include <string.h>

const char *shader_source(const char *name) {
    const ShaderSource *source = SHADER_SOURCES;
    while (strcmp(source->name, name) != 0) {
        source++;
        assert(source->name);
    }
    return (const char *)source->text;
}

bool shader_dialect_is_es(void) {
    return strstr((const char *)glGetString(GL_VERSION), "OpenGL ES");
}

static const char *version_prelude(void) {
    if (shader_dialect_is_es()) {
        return "#version 300 es\nprecision highp float;\nprecision highp int;\n"
               "precision highp sampler2D;\n";
    }
    return "#version 330 core\n";
}

static bool attach_stage(GLuint program, bool vertex, const ShaderRecipe *recipe, Error *error) {
    Placing placing = recipe->placing;
    bool on_surface = placing == ON_SURFACE || placing == CELL_NUMBERS;
    bool finds_surface = vertex && on_surface && recipe->bends;
    // WebGL refuses to draw while a uniform block has no buffer, even a block that is never read,
    // and the canvas is drawn on before there is a view.
    bool has_view = placing != ON_CANVAS;
    const char *parts[] = {
        version_prelude(),
        vertex ? "#define VERTEX\n" : "",
        placing == CELL_NUMBERS ? "#define CELL_NUMBERS\n" : "",
        placing == FROM_INSIDE ? "#define FROM_INSIDE\n" : "",
        shader_source("dialect.glsl"),
        has_view ? shader_source("view.glsl") : "",
        finds_surface ? shader_source("surface.h") : "",
        finds_surface ? shader_source("magnify.h") : "",
        finds_surface ? shader_source("shape.h") : "",
        finds_surface ? shader_source("bending.glsl") : "",
        has_view && vertex ? shader_source("piece.h") : "",
        placing == FROM_INSIDE && vertex ? shader_source("curved.h") : "",
        has_view ? shader_source("lighting.glsl") : "",
        on_surface ? shader_source("on_surface.glsl") : "",
        placing == FROM_INSIDE ? shader_source("from_inside.glsl") : "",
        recipe->extra ? recipe->extra : "",
        "#line 1\n",
        recipe->text,
    };
    GLuint shader = glCreateShader(vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
    glShaderSource(shader, COUNT_OF(parts), parts, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        glGetShaderInfoLog(shader, sizeof error->text, NULL, error->text);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled;
}

GLuint shader_compile(const ShaderRecipe *recipe, Error *error) {
    GLuint program = glCreateProgram();
    if (attach_stage(program, true, recipe, error) && attach_stage(program, false, recipe, error)) {
        return program;
    }
    error_format(error, "the graphics driver cannot compile %s: %s", recipe->name, error->text);
    glDeleteProgram(program);
    return 0;
}

bool shader_link(const char *name, GLuint program, Error *error) {
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        glGetProgramInfoLog(program, sizeof error->text, NULL, error->text);
        glDeleteProgram(program);
        return FAIL(error, "the graphics driver cannot link %s: %s", name, error->text);
    }
    static const char *const SAMPLERS[] = {[UNIT_IMAGE] = "u_image",
                                           [UNIT_CELLS] = "u_cells",
                                           [UNIT_MARKS] = "u_marks",
                                           [UNIT_SKIN] = "u_skin",
                                           [UNIT_LAND] = "u_land"};
    GLuint pane_block = glGetUniformBlockIndex(program, "Pane");
    if (pane_block != GL_INVALID_INDEX) {
        glUniformBlockBinding(program, pane_block, BLOCK_PANE);
    }
    glUseProgram(program);
    for (int unit = 0; unit < COUNT_OF(SAMPLERS); unit++) {
        glUniform1i(glGetUniformLocation(program, SAMPLERS[unit]), unit);
    }
    return true;
}
