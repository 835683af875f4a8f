#include "render/mesh.h"

#include "base/alloc.h"

#include <stddef.h>
#include <stdlib.h>

Mesh mesh_make(Gpu *gpu, const MeshVertex *vertices, int vertex_count, const GLuint *indices,
               int index_count) {
    Mesh mesh = {.gpu = gpu, .index_count = index_count};
    glGenVertexArrays(1, &mesh.array);
    glBindVertexArray(mesh.array);
    gpu_fill_buffer(gpu, GL_ARRAY_BUFFER, &mesh.vertices, vertices,
                    vertex_count * sizeof *vertices);
    gpu_fill_buffer(gpu, GL_ELEMENT_ARRAY_BUFFER, &mesh.indices, indices,
                    index_count * sizeof *indices);
    gpu_float_attribute(0, 3, sizeof(MeshVertex), offsetof(MeshVertex, position), 0);
    gpu_float_attribute(1, 3, sizeof(MeshVertex), offsetof(MeshVertex, normal), 0);
    gpu_float_attribute(2, 2, sizeof(MeshVertex), offsetof(MeshVertex, texture), 0);
    return mesh;
}

GLuint *mesh_quad(GLuint *out, GLuint a, GLuint b, GLuint c, GLuint d) {
    const GLuint corners[] = {a, b, c, a, c, d};
    for (int i = 0; i < COUNT_OF(corners); i++) {
        *out++ = corners[i];
    }
    return out;
}

Mesh mesh_grid(Gpu *gpu, int columns, int rows, MeshFunction function, const void *context) {
    int stride = columns + 1;
    MeshVertex *vertices = alloc_zeroed((size_t)stride * (rows + 1), sizeof *vertices);
    GLuint *indices = alloc_zeroed((size_t)columns * rows * 6, sizeof *indices);
    GLuint *end = indices;
    for (int row = 0; row <= rows; row++) {
        for (int column = 0; column <= columns; column++) {
            int at = row * stride + column;
            vertices[at] =
                function(v2((float)column / (float)columns, (float)row / (float)rows), context);
            if (row < rows && column < columns) {
                end = mesh_quad(end, at, at + stride, at + stride + 1, at + 1);
            }
        }
    }
    Mesh mesh = mesh_make(gpu, vertices, stride * (rows + 1), indices, (int)(end - indices));
    free(vertices);
    free(indices);
    return mesh;
}

MeshVertex mesh_sphere_vertex(vec2s share, const void *context) {
    (void)context;
    float ring = sinf(GLM_PIf * share.y);
    vec3s point =
        v3(ring * sinf(TAU * share.x), cosf(GLM_PIf * share.y), ring * cosf(TAU * share.x));
    return (MeshVertex){.position = point, .normal = point, .texture = share};
}

Mesh mesh_sphere(Gpu *gpu, int sides) {
    return mesh_grid(gpu, sides, sides * 2 / 3, mesh_sphere_vertex, NULL);
}

void mesh_free(Mesh *mesh) {
    glDeleteVertexArrays(1, &mesh->array);
    glDeleteBuffers(1, &mesh->vertices);
    glDeleteBuffers(1, &mesh->indices);
    *mesh = (Mesh){0};
}

void mesh_draw(const Mesh *mesh, int instances) {
    glBindVertexArray(mesh->array);
    gpu_draw_indexed(mesh->gpu, 0, mesh->index_count, instances);
}
