// Compiling a shader after the texts that all of them share.
#pragma once

#include "render/gpu.h"

const char *shader_source(const char *name);

// One text holds both stages, and tells them apart by the macro VERTEX. `extra` goes before it.
// Returns the program, not yet linked, or 0.
GLuint shader_compile(const char *name, Placing placing, const char *extra, const char *text,
                      Error *error);
// Deletes the program on failure.
bool shader_link(const char *name, GLuint program, Error *error);
