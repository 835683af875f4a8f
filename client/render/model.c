#include "render/model.h"

#include <assert.h>

enum { CIRCLE_SIDES = 32, ARROW_BEND_STEPS = 8, ARROW_ROWS = ARROW_BEND_STEPS + 4 };

static MeshVertex surface_vertex(vec2s share, const void *context) {
    const Shape *shape = context;
    mat4s frame = shape_frame(*shape, v2(share.x * shape->width, share.y * shape->height));
    return (MeshVertex){.position = scale3(frame_position(frame), 0.28f),
                        .normal = unit3(frame_up(frame))};
}

static MeshVertex cone_vertex(vec2s share, const void *context) {
    (void)context;
    vec3s out = v3(sinf(TAU * share.x), 0, cosf(TAU * share.x));
    return (MeshVertex){.position = v3(out.x * share.y, 1 - share.y, out.z * share.y),
                        .normal = unit3(v3(out.x, 1, out.z))};
}

static MeshVertex circle_vertex(vec2s share, const void *context) {
    (void)context;
    vec3s out = v3(sinf(TAU * share.x), 0, cosf(TAU * share.x));
    return (MeshVertex){.position = scale3(out, glm_lerp(0.9f, 1, share.y)), .normal = v3(0, 1, 0)};
}

// The rows are the tail, the bend, the neck, the barbs and the tip. `context` points to how far the
// outline lies outside the arrow's own.
static MeshVertex arrow_vertex(vec2s share, const void *context) {
    const float radius = 0.7f;
    const float neck = 0.8f;
    float border = *(const float *)context;
    int row = (int)lrintf(share.y * ARROW_ROWS);
    float angle = GLM_PI_2f * glm_clamp_zo((float)(row - 1) / ARROW_BEND_STEPS);
    vec2s middle = v2(radius * (1 - cosf(angle)), radius * (sinf(angle) - 1));
    float half_width = 0.12f + border;
    if (row == 0) {
        middle.y = -1.25f - border;
    } else if (row == ARROW_ROWS) {
        middle.x = neck + 0.62f + 1.85f * border;
        half_width = 0;
    } else if (row == ARROW_ROWS - 1) {
        middle.x = neck - border;
        half_width = 0.4f + 1.85f * border;
    } else if (row == ARROW_ROWS - 2) {
        middle.x = neck - border;
    }
    vec2s point =
        add2(middle, scale2(v2(cosf(angle), -sinf(angle)), half_width * (2 * share.x - 1)));
    return (MeshVertex){.position = v3(point.x, 0, point.y), .normal = v3(0, 1, 0)};
}

void model_meshes_init(ModelMeshes *meshes, Gpu *gpu, const Quality *quality) {
    int sides = quality->sphere_sides;
    Shape plane = shape_at_rest(TOPOLOGY_PLANE, 7, 7);
    Shape torus = shape_at_rest(TOPOLOGY_TORUS, 16, 6);
    *meshes =
        (ModelMeshes){.sphere = mesh_sphere(gpu, sides),
                      .cone = mesh_grid(gpu, 2 * sides, 1, cone_vertex, NULL),
                      .square = mesh_grid(gpu, 1, 1, surface_vertex, &plane),
                      .ring = mesh_grid(gpu, 2 * sides, sides, surface_vertex, &torus),
                      .circle = mesh_grid(gpu, CIRCLE_SIDES, 1, circle_vertex, NULL),
                      .arrow = mesh_grid(gpu, 1, ARROW_ROWS, arrow_vertex, &(float){0}),
                      .arrow_border = mesh_grid(gpu, 1, ARROW_ROWS, arrow_vertex, &(float){0.07f})};
}

void model_meshes_free(ModelMeshes *meshes) {
    mesh_free(&meshes->sphere);
    mesh_free(&meshes->cone);
    mesh_free(&meshes->square);
    mesh_free(&meshes->ring);
    mesh_free(&meshes->circle);
    mesh_free(&meshes->arrow);
    mesh_free(&meshes->arrow_border);
}

int model_add(Model *model, int parent, mat4s transform, const Mesh *mesh, vec3s size,
              Material material) {
    assert(model->count < MODEL_MOST_PARTS && parent < model->count);
    model->parts[model->count] = (ModelPart){
        .parent = parent, .transform = transform, .mesh = mesh, .size = size, .material = material};
    return model->count++;
}

void set_rigid_footing(const Gpu *gpu, const Shape *shape, vec2s point, mat4s frame) {
    SheetPoint at = sheet_point(*shape, point);
    gpu_set_vec4(gpu, "u_anchor", (vec4s){{point.x, point.y, at.distance, at.hidden}});
    gpu_set_mat4(gpu, "u_frame", frame);
}

void model_draw(const Model *model, Gpu *gpu, const Shape *shape, Stance stance, mat4s frame,
                float opacity) {
    set_rigid_footing(gpu, shape, stance.point, stance.frame);
    mat4s placed[MODEL_MOST_PARTS];
    for (int i = 0; i < model->count; i++) {
        const ModelPart *part = &model->parts[i];
        placed[i] = glms_mat4_mul(part->parent == MODEL_ROOT ? frame : placed[part->parent],
                                  part->transform);
        gpu_set_mat4(gpu, "u_model", glms_scale(placed[i], part->size));
        gpu_set_vec4(gpu, "u_colour", v4(part->material.colour, opacity));
        gpu_set_vec2(gpu, "u_material", v2(part->material.gloss, part->material.line_width));
        mesh_draw(part->mesh, 1);
    }
}

mat4s frame_on_camera_side(const Scene *scene, Stance stance, float size) {
    mat4s frame = stance.frame;
    bool under = scene->view == VIEW_SURFACE &&
                 dot3(frame_up(frame), sub3(camera_eye(&scene->camera), frame_position(frame))) < 0;
    return glms_scale(frame, v3(under ? -size : size, under ? -size : size, size));
}
