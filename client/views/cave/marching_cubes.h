// The surface where a field crosses a threshold, as triangles.
#pragma once

#include "field/field.h"
#include "scene/geometry.h"

// Positions and normals are (map x, height, map y). Normals point out of the rock.
typedef struct {
    vec3s position;
    vec3s normal;
} RockVertex;

// Starts as {0}. Triangles run anticlockwise, seen from the open side.
typedef struct {
    RockVertex *vertices;
    int vertex_count;
    int vertex_capacity;
    uint32_t *indices;
    int index_count;
    int index_capacity;
} RockMesh;

void rock_mesh_free(RockMesh *mesh);

typedef struct {
    Field field;
    double threshold;
} Rock;

// The depth is positive inside the rock.
float rock_depth(const Rock *rock, vec3s position);
// The gradient points into the rock.
vec3s rock_gradient(const Rock *rock, vec3s position);

// Adds the surface within a box of unit cubes. Boxes that touch meet without a crack.
void marching_cubes(const Rock *rock, const int corner[3], const int size[3], RockMesh *mesh);
