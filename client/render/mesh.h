// Meshes that never change, made from a function of two parameters.
#pragma once

#include "render/gpu.h"

// The fields are attributes 0, 1 and 2.
typedef struct {
    vec3s position;
    vec3s normal;
    vec2s texture;
} MeshVertex;

typedef struct {
    const Gpu *gpu;
    GLuint array;
    GLuint vertices;
    GLuint indices;
    int index_count;
} Mesh;

// `share` runs over [0, 1] x [0, 1]. Seen from outside, x runs to the right and y down.
typedef MeshVertex (*MeshFunction)(vec2s share, const void *context);

// All of these leave the mesh's vertex array bound, for the caller to add instance attributes.
Mesh mesh_make(Gpu *gpu, const MeshVertex *vertices, int vertex_count, const GLuint *indices,
               int index_count);
Mesh mesh_grid(Gpu *gpu, int columns, int rows, MeshFunction function, const void *context);
// The radius is 1.
MeshVertex mesh_sphere_vertex(vec2s share, const void *context);
Mesh mesh_sphere(Gpu *gpu, int sides);
void mesh_free(Mesh *mesh);

void mesh_draw(const Mesh *mesh, int instances);

// Writes the two triangles of a quad whose corners are given anticlockwise. Returns the end.
GLuint *mesh_quad(GLuint *out, GLuint a, GLuint b, GLuint c, GLuint d);
