// The GLSL half of the dialect that the .h files here are written in. The C half is in
// scene/geometry.h.
#define TAU 6.2831853f
#define SHARED
#define RECORD(name) struct name
#define vec2s vec2
#define vec3s vec3
#define vec4s vec4
#define mat4s mat4
#define v2 vec2
#define v3 vec3
#define v4 vec4
#define sinf sin
#define cosf cos
#define sqrtf sqrt
#define fabsf abs
#define fmaxf max
#define fminf min
#define glm_smoothstep smoothstep
#define glm_lerp mix
#define add2(a, b) ((a) + (b))
#define sub2(a, b) ((a) - (b))
#define times2(a, b) ((a) * (b))
#define scale2(a, factor) ((a) * (factor))
#define dot2 dot
#define apply_matrix(matrix, vector, w) ((matrix) * vec4(vector, w)).xyz
#define add3(a, b) ((a) + (b))
#define sub3(a, b) ((a) - (b))
#define scale3(a, factor) ((a) * (factor))
#define mix3 mix
#define dot3 dot
#define cross3 cross
#define frame_of(east, up, south, position) mat4(east, 0.0, up, 0.0, south, 0.0, position, 1.0)

// In a picture of cells' numbers, alpha tells these from the rest. views/surface/contrast.c reads it.
#ifdef CELL_NUMBERS
#define FLOOR_PIXEL 0.2
#define SNAKE_PIXEL 0.4
#else
#define SNAKE_PIXEL 1.0
#endif

// One text holds both stages of a program.
#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
layout(location = 0) out vec4 o_colour;
#endif
