#include "render/box_mesh.h"

#include <assert.h>

enum { CORNERS = 8, AXES = 3 };
enum {
    MOST_VERTICES = CORNERS * (BOX_MOST_STEPS + 1) * (BOX_MOST_STEPS + 2) / 2,
    MOST_INDICES = 6 * MOST_VERTICES
};

typedef struct {
    int steps;
    MeshVertex vertices[MOST_VERTICES];
    GLuint indices[MOST_INDICES];
    GLuint *end;
} BoxMesh;

static vec3s signs_of(int corner) {
    return v3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
}

static bool is_mirrored(int corner) {
    vec3s signs = signs_of(corner);
    return signs.x * signs.y * signs.z < 0;
}

// A corner is a triangle of vertices. This one is `first` steps towards the face that is square to
// `axis`, `second` steps towards the next axis, and the rest towards the last.
static GLuint vertex_at(const BoxMesh *box, int corner, int axis, int first, int second) {
    int towards[AXES];
    towards[axis] = first;
    towards[(axis + 1) % AXES] = second;
    towards[(axis + 2) % AXES] = box->steps - first - second;
    int row = box->steps - towards[0];
    int per_corner = (box->steps + 1) * (box->steps + 2) / 2;
    return (GLuint)(corner * per_corner + row * (row + 1) / 2 + towards[1]);
}

static void add_triangle(BoxMesh *box, bool reversed, GLuint a, GLuint b, GLuint c) {
    *box->end++ = a;
    *box->end++ = reversed ? c : b;
    *box->end++ = reversed ? b : c;
}

static void add_quad(BoxMesh *box, bool reversed, GLuint a, GLuint b, GLuint c, GLuint d) {
    add_triangle(box, reversed, a, b, c);
    add_triangle(box, reversed, a, c, d);
}

static void add_corner(BoxMesh *box, int corner) {
    for (int x = 0; x <= box->steps; x++) {
        for (int y = 0; x + y <= box->steps; y++) {
            vec3s way = unit3(v3((float)x, (float)y, (float)(box->steps - x - y)));
            GLuint here = vertex_at(box, corner, 0, x, y);
            box->vertices[here] = (MeshVertex){.position = signs_of(corner),
                                               .normal = glms_vec3_mul(way, signs_of(corner))};
            if (x + y == box->steps) {
                continue;
            }
            GLuint along_x = vertex_at(box, corner, 0, x + 1, y);
            GLuint along_y = vertex_at(box, corner, 0, x, y + 1);
            add_triangle(box, is_mirrored(corner), here, along_x, along_y);
            if (x + y + 1 < box->steps) {
                add_triangle(box, is_mirrored(corner), along_x,
                             vertex_at(box, corner, 0, x + 1, y + 1), along_y);
            }
        }
    }
}

// The edge runs from the corner along the axis.
static void add_edge(BoxMesh *box, int corner, int axis) {
    int far = corner | 1 << axis;
    for (int step = 0; step < box->steps; step++) {
        add_quad(box, !is_mirrored(corner), vertex_at(box, corner, axis, 0, step + 1),
                 vertex_at(box, corner, axis, 0, step), vertex_at(box, far, axis, 0, step),
                 vertex_at(box, far, axis, 0, step + 1));
    }
}

Mesh mesh_box(Gpu *gpu, int steps) {
    assert(steps >= 1 && steps <= BOX_MOST_STEPS);
    BoxMesh box = {.steps = steps};
    box.end = box.indices;
    for (int corner = 0; corner < CORNERS; corner++) {
        add_corner(&box, corner);
        for (int axis = 0; axis < AXES; axis++) {
            int u = 1 << (axis + 1) % AXES;
            int v = 1 << (axis + 2) % AXES;
            if ((corner & (u | v)) == 0) {
                add_quad(&box, is_mirrored(corner), vertex_at(&box, corner, axis, steps, 0),
                         vertex_at(&box, corner | u, axis, steps, 0),
                         vertex_at(&box, corner | u | v, axis, steps, 0),
                         vertex_at(&box, corner | v, axis, steps, 0));
            }
            if ((corner & 1 << axis) == 0) {
                add_edge(&box, corner, axis);
            }
        }
    }
    return mesh_make(gpu, box.vertices, CORNERS * (steps + 1) * (steps + 2) / 2, box.indices,
                     (int)(box.end - box.indices));
}
