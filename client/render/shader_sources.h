// The files of client/shaders, which the build embeds.
#pragma once

typedef struct {
    const char *name;
    const unsigned char *text;
} ShaderSource;

// Ends with a NULL name.
extern const ShaderSource SHADER_SOURCES[];
