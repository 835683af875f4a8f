#include "editor/shape_view.h"

#include "render/diagram_mesh.h"

// The diagram fills a cube, so at this size it stays in its pane however it is turned.
static const float FITTING_ZOOM = 0.92f;
static const float MOST_ZOOM = 12;
enum { SAMPLES = 4 };

void shape_view_free(ShapeView *view) {
    mesh_free(&view->mesh);
    target_free(&view->sheet);
    target_free(&view->samples);
    target_free(&view->picture);
}

void shape_view_forget_graphics(ShapeView *view) {
    view->mesh = (Mesh){0};
    view->sheet = view->samples = view->picture = (Target){0};
    view->picture_is_current = false;
}

void shape_view_reset(ShapeView *view) {
    view->turn = glms_mat4_identity();
    view->zoom = FITTING_ZOOM;
    view->offset = v2(0, 0);
    view->picture_is_current = false;
}

void shape_view_set_shape(ShapeView *view, Topology topology, float aspect) {
    if (view->topology == topology && view->aspect == aspect) {
        return;
    }
    view->topology = topology;
    view->aspect = aspect;
    fold_diagram_bend(&view->diagram, (DiagramMoment){.from = topology,
                                                      .to = topology,
                                                      .aspect = aspect,
                                                      .age = DIAGRAM_CLOSED_SECONDS});
    mesh_free(&view->mesh);
    shape_view_reset(view);
}

static float half_of(Box pane) {
    return fminf(pane.width, pane.height) / 2;
}

// y is up in the result.
static vec2s from_canvas(Box pane, vec2s at) {
    return times2(sub2(at, box_middle(pane)), v2(1 / half_of(pane), -1 / half_of(pane)));
}

void shape_view_turn(ShapeView *view, Box pane, vec2s drag) {
    float angle = 1.3f * length2(drag) / (half_of(pane) * view->zoom);
    if (angle > 0) {
        view->turn = glms_mat4_mul(glms_rotate_make(angle, v3(drag.y, drag.x, 0)), view->turn);
        view->picture_is_current = false;
    }
}

void shape_view_zoom(ShapeView *view, Box pane, vec2s about, float factor) {
    float zoom = glm_clamp(view->zoom * factor, FITTING_ZOOM, MOST_ZOOM);
    vec2s fixed = from_canvas(pane, about);
    vec2s offset = add2(fixed, scale2(sub2(view->offset, fixed), zoom / view->zoom));
    view->offset = glms_vec2_clamp(offset, FITTING_ZOOM - zoom, zoom - FITTING_ZOOM);
    view->zoom = zoom;
    view->picture_is_current = false;
}

typedef struct {
    vec3s place;
    vec2s share;
} Corner;

typedef struct {
    vec2s at;
    float depth;
    vec2s share;
} Pick;

static void pick_triangle(Pick *pick, Corner first, Corner second, Corner third) {
    vec2s along = sub2(glms_vec2(second.place), glms_vec2(first.place));
    vec2s across = sub2(glms_vec2(third.place), glms_vec2(first.place));
    vec2s offset = sub2(pick->at, glms_vec2(first.place));
    float area = glms_vec2_cross(along, across);
    float u = glms_vec2_cross(offset, across) / area;
    float v = glms_vec2_cross(along, offset) / area;
    // The slack closes the cracks that rounding leaves between triangles.
    const float slack = 1e-3f;
    float depth = (1 - u - v) * first.place.z + u * second.place.z + v * third.place.z;
    if (u >= -slack && v >= -slack && u + v <= 1 + slack && depth > pick->depth) {
        pick->depth = depth;
        pick->share = add2(scale2(first.share, 1 - u - v),
                           add2(scale2(second.share, u), scale2(third.share, v)));
    }
}

static Corner corner_at(const ShapeView *view, int row, int column) {
    return (Corner){apply_matrix(view->turn, view->diagram.points[row][column], 0),
                    v2((float)column / DIAGRAM_COLUMNS, (float)row / DIAGRAM_ROWS)};
}

bool shape_view_pick(const ShapeView *view, Box pane, vec2s at, vec2s *share) {
    Pick pick = {.at = scale2(sub2(from_canvas(pane, at), view->offset), 1 / view->zoom),
                 .depth = -INFINITY};
    for (int row = 0; row < DIAGRAM_ROWS; row++) {
        Corner top = corner_at(view, row, 0);
        Corner bottom = corner_at(view, row + 1, 0);
        for (int column = 1; column <= DIAGRAM_COLUMNS; column++) {
            Corner next_top = corner_at(view, row, column);
            Corner next_bottom = corner_at(view, row + 1, column);
            pick_triangle(&pick, top, bottom, next_bottom);
            pick_triangle(&pick, top, next_bottom, next_top);
            top = next_top;
            bottom = next_bottom;
        }
    }
    *share = glms_vec2_clamp(pick.share, 0, 0.9999f);
    return isfinite(pick.depth);
}

void shape_view_begin_sheet(ShapeView *view, Gpu *gpu, int width, int height) {
    if (view->sheet.width != width || view->sheet.height != height) {
        target_free(&view->sheet);
        view->sheet = target_flat(gpu, UNIT_IMAGE, width, height);
    }
    // A browser refuses to draw into a texture that is bound for reading.
    gpu_bind_texture(UNIT_IMAGE, 0);
    target_bind(&view->sheet);
    view->picture_is_current = false;
}

void shape_view_render(ShapeView *view, Gpu *gpu, int width, int height, vec4s background) {
    if (view->picture.width != width || view->picture.height != height) {
        target_free(&view->samples);
        target_free(&view->picture);
        view->samples = target_deep(width, height, SAMPLES);
        view->picture = target_flat(gpu, UNIT_IMAGE, width, height);
    } else if (view->picture_is_current) {
        return;
    }
    if (!view->mesh.array) {
        view->mesh = fold_diagram_mesh(gpu, &view->diagram);
    }
    target_begin(&view->samples, glms_vec3_mul(glms_vec3(background), glms_vec3(background)));
    glDisable(GL_CULL_FACE);
    gpu_use(gpu, PROGRAM_EDITED_SHAPE);
    gpu_bind_texture(UNIT_IMAGE, view->sheet.texture);
    float least = fminf((float)width, (float)height);
    vec2s squeeze = v2(least / (float)width, least / (float)height);
    vec2s scale = scale2(squeeze, view->zoom);
    vec2s shift = times2(squeeze, view->offset);
    gpu_set_mat4(gpu, "u_turn", view->turn);
    gpu_set_vec4(gpu, "u_framing", (vec4s){{scale.x, scale.y, shift.x, shift.y}});
    gpu_set_vec3(gpu, "u_ink", glms_vec3(INK));
    mesh_draw(&view->mesh, 1);
    target_copy(&view->samples, &view->picture);
    view->picture_is_current = true;
}
