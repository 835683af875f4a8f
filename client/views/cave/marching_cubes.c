#include "cave/marching_cubes.h"

#include "base/alloc.h"

#include <stdlib.h>

// A cube's corner has a bit for each axis. An edge is its lower corner times 3, plus its axis.
enum { CORNERS = 8, EDGE_NUMBERS = 3 * CORNERS, NO_EDGE = -1 };

void rock_mesh_free(RockMesh *mesh) {
    free(mesh->vertices);
    free(mesh->indices);
    *mesh = (RockMesh){0};
}

float rock_depth(const Rock *rock, vec3s position) {
    double depth =
        field_at(&rock->field, (double)position.x, (double)position.z, (double)position.y) -
        rock->threshold;
    // Above the floor nothing has checked the field. This makes air of what is not a number.
    return (float)fmin(fmax(depth, -1e6), 1e6);
}

vec3s rock_gradient(const Rock *rock, vec3s position) {
    const float step = 0.125f;
    float here = rock_depth(rock, position);
    return scale3(v3(rock_depth(rock, add3(position, v3(step, 0, 0))) - here,
                     rock_depth(rock, add3(position, v3(0, step, 0))) - here,
                     rock_depth(rock, add3(position, v3(0, 0, step))) - here),
                  1 / step);
}

static int edge_between(int corner, int other) {
    return 3 * (corner & other) + ((corner ^ other) >> 1);
}

// This takes the place of the usual table of 256 cases. Going anticlockwise round a face, the
// surface runs from each edge that enters the rock to the next that leaves it. The cube on the
// face's other side finds the same lines, so there are no holes, and the lines join up into loops.
static void trace_faces(unsigned solid, int next_edge[EDGE_NUMBERS]) {
    for (int face = 0; face < 6; face++) {
        int axis = face / 2;
        int base = face % 2 << axis;
        int first = 1 << (axis + (face % 2 ? 1 : 2)) % 3;
        int second = 1 << (axis + (face % 2 ? 2 : 1)) % 3;
        const int ring[] = {base, base | first, base | first | second, base | second};
        for (int i = 0; i < 4; i++) {
            if (solid >> ring[i] & 1 || !(solid >> ring[(i + 1) % 4] & 1)) {
                continue;
            }
            int last = i + 1;
            while (solid >> ring[(last + 1) % 4] & 1) {
                last++;
            }
            next_edge[edge_between(ring[i], ring[(i + 1) % 4])] =
                edge_between(ring[last % 4], ring[(last + 1) % 4]);
        }
    }
}

typedef struct {
    const Rock *rock;
    const int *corner;
    int strides[3];
    float *depths;
    // For each point and axis, this holds the vertex on that edge plus one, or 0.
    uint32_t *edge_vertices;
    RockMesh *mesh;
} Grid;

static vec3s position_of(const Grid *grid, int point) {
    int x = grid->corner[0] + point % grid->strides[1];
    int y = grid->corner[1] + point % grid->strides[2] / grid->strides[1];
    int z = grid->corner[2] + point / grid->strides[2];
    return v3((float)x, (float)y, (float)z);
}

static int point_at(const Grid *grid, int cube, int corner) {
    return cube + (corner & 1) + (corner >> 1 & 1) * grid->strides[1] +
           (corner >> 2) * grid->strides[2];
}

static void add_index(Grid *grid, int cube, int edge) {
    RockMesh *mesh = grid->mesh;
    int axis = edge % 3;
    int point = point_at(grid, cube, edge / 3);
    uint32_t *known = &grid->edge_vertices[3 * point + axis];
    if (!*known) {
        vec3s position = position_of(grid, point);
        position.raw[axis] +=
            grid->depths[point] / (grid->depths[point] - grid->depths[point + grid->strides[axis]]);
        mesh->vertices = alloc_reserve(mesh->vertices, &mesh->vertex_capacity,
                                       mesh->vertex_count + 1, sizeof(RockVertex));
        mesh->vertices[mesh->vertex_count++] = (RockVertex){
            .position = position, .normal = scale3(unit3(rock_gradient(grid->rock, position)), -1)};
        *known = (uint32_t)mesh->vertex_count;
    }
    mesh->indices = alloc_reserve(mesh->indices, &mesh->index_capacity, mesh->index_count + 1,
                                  sizeof(uint32_t));
    mesh->indices[mesh->index_count++] = *known - 1;
}

static void add_cube(Grid *grid, int cube) {
    unsigned solid = 0;
    for (int corner = 0; corner < CORNERS; corner++) {
        if (grid->depths[point_at(grid, cube, corner)] > 0) {
            solid |= 1U << corner;
        }
    }
    int next_edge[EDGE_NUMBERS];
    for (int edge = 0; edge < EDGE_NUMBERS; edge++) {
        next_edge[edge] = NO_EDGE;
    }
    trace_faces(solid, next_edge);
    for (int first = 0; first < EDGE_NUMBERS; first++) {
        int edge = next_edge[first];
        while (edge != NO_EDGE && edge != first) {
            int after = next_edge[edge];
            if (after != first) {
                add_index(grid, cube, first);
                add_index(grid, cube, edge);
                add_index(grid, cube, after);
            }
            next_edge[edge] = NO_EDGE;
            edge = after;
        }
    }
}

void marching_cubes(const Rock *rock, const int corner[3], const int size[3], RockMesh *mesh) {
    int layer = (size[0] + 1) * (size[1] + 1);
    int points = layer * (size[2] + 1);
    Grid grid = {
        .rock = rock,
        .corner = corner,
        .strides = {1, size[0] + 1, layer},
        .depths = alloc_zeroed((size_t)points, sizeof(float)),
        .edge_vertices = alloc_zeroed(3 * (size_t)points, sizeof(uint32_t)),
        .mesh = mesh,
    };
    for (int point = 0; point < points; point++) {
        grid.depths[point] = rock_depth(rock, position_of(&grid, point));
    }
    for (int z = 0; z < size[2]; z++) {
        for (int y = 0; y < size[1]; y++) {
            for (int x = 0; x < size[0]; x++) {
                add_cube(&grid, x + y * grid.strides[1] + z * layer);
            }
        }
    }
    free(grid.depths);
    free(grid.edge_vertices);
}
