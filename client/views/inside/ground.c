#include "inside/ground.h"

enum { PATCH_CELLS = 4, PATCH_QUADS = 3 };
// The far edge of a mask is made of chords this short, so that it hardly sags even in a lens.
static const float MASK_STEP = 0.07f;
// Masks that meet overlap by this angle, so that no pixel falls between them.
static const float MASK_OVERLAP = 5e-4f;

static MeshVertex patch_vertex(vec2s share, const void *context) {
    (void)context;
    return (MeshVertex){.position = v3(share.x, share.y, 0)};
}

void ground_init(Ground *ground, Gpu *gpu) {
    ground->flat_patch = mesh_grid(gpu, 1, 1, patch_vertex, NULL);
    ground->curved_patch = mesh_grid(gpu, PATCH_QUADS, PATCH_QUADS, patch_vertex, NULL);
}

void ground_free(Ground *ground) {
    mesh_free(&ground->flat_patch);
    mesh_free(&ground->curved_patch);
}

// Changes the parent's number to the pane's own, within the wedge. So each mask lies inside all
// those that it is seen through.
static void draw_mask(const PanePass *pass, int index) {
    const Pane *pane = &pass->unfolding->panes[index];
    const MapPose *map_pose = &pane->map_pose;
    float width = pane->angles[1] - pane->angles[0] + 2 * MASK_OVERLAP;
    int steps = (int)(width / MASK_STEP) + 1;
    pane_pass_enter(pass, index);
    glStencilFunc(GL_EQUAL, pane->parent, 0xFF);
    glStencilMask((GLuint)(pane->parent ^ index));
    gpu_set_vec4(
        pass->gpu, "u_map_pose",
        (vec4s){{map_pose->right.x, map_pose->right.y, map_pose->forward.x, map_pose->forward.y}});
    gpu_set_vec2(pass->gpu, "u_angles", v2(pane->angles[0] - MASK_OVERLAP, width / (float)steps));
    gpu_set_vec3(pass->gpu, "u_entry",
                 v3(pane->entry.normal.x, pane->entry.normal.y, pane->entry.offset));
    gpu_draw(pass->gpu, GL_TRIANGLE_STRIP, 2 * steps + 2, 1);
}

static void draw_masks(const PanePass *pass) {
    gpu_use(pass->gpu, PROGRAM_WEDGE);
    gpu_set_float(pass->gpu, "u_reach", 1.1f * pass->unfolding->sight);
    glBindVertexArray(pass->gpu->empty_array);
    glEnable(GL_STENCIL_TEST);
    glDisable(GL_DEPTH_TEST);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glStencilOp(GL_KEEP, GL_KEEP, GL_INVERT);
    for (int index = 1; index < pass->unfolding->pane_count; index++) {
        draw_mask(pass, index);
    }
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    glStencilMask(0xFF);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glEnable(GL_DEPTH_TEST);
}

static int patches_between(int from, int to, int size) {
    return (to + size - 1) / size - from / size;
}

void ground_draw(const Ground *ground, const PanePass *pass) {
    const Unfolding *unfolding = pass->unfolding;
    bool rooms = unfolding->map->room_size;
    bool flat = pass->inside_frame->curving.curvature == 0;
    int size = flat ? MAP_LARGEST_SIDE : PATCH_CELLS;
    if (!rooms && unfolding->pane_count > 1) {
        draw_masks(pass);
    }
    gpu_use(pass->gpu, PROGRAM_GROUND);
    gpu_set_float(pass->gpu, "u_patch_size", (float)size);
    gpu_set_float(pass->gpu, "u_overlap", rooms ? 0.01f : 0.08f);
    for (int index = 0; index < unfolding->pane_count; index++) {
        CellBox box = unfolding->panes[index].box;
        if (!box_is_empty(box)) {
            pane_pass_enter(pass, index);
            glStencilFunc(GL_EQUAL, index, 0xFF);
            mesh_draw(flat ? &ground->flat_patch : &ground->curved_patch,
                      patches_between(box.left, box.right, size) *
                          patches_between(box.top, box.bottom, size));
        }
    }
    glDisable(GL_STENCIL_TEST);
}
