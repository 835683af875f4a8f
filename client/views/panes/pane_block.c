#include "panes/pane_block.h"

#include "scene/palette.h"

static PaneBlock block_of(const Scene *scene, const InsideFrame *inside_frame, const Pane *pane) {
    mat4s from_viewer = glms_mat4_inv(pane->to_viewer);
    Palette palette = folding_palette(&scene->folding, &scene->match->world, pane->island);
    CellBox box = pane->box;
    return (PaneBlock){
        .to_clip = glms_mat4_mul(inside_frame->projection,
                                 glms_mat4_mul(inside_frame->view, pane->to_viewer)),
        .eye = glms_mat4_mulv(from_viewer, inside_frame->eye),
        .lamp = glms_mat4_mulv(from_viewer, inside_frame->lamp),
        .viewer = from_viewer.col[3],
        .bounds = {{(float)box.left, (float)box.top, (float)box.right, (float)box.bottom}},
        .paper = map_pose_is_mirrored(&pane->map_pose) ? palette.back : palette.front,
        .curvature = inside_frame->curving.curvature,
        .room_scale = inside_frame->curving.room_scale,
        .accent = palette.accent,
        .haze = pane->beyond_seam ? inside_frame->seam_haze : inside_frame->haze,
        .origin = pane->map_pose.origin,
        .lamp_power = 0.5f * inside_frame->mount.lamp_height * inside_frame->mount.lamp_height};
}

PanePass pane_pass_begin(Gpu *gpu, const Scene *scene, const InsideFrame *inside_frame,
                         GLuint *buffer) {
    const Unfolding *unfolding = &inside_frame->unfolding;
    PaneBlock blocks[MOST_PANES];
    for (int i = 0; i < unfolding->pane_count; i++) {
        blocks[i] = block_of(scene, inside_frame, &unfolding->panes[i]);
    }
    gpu->placing = FROM_INSIDE;
    gpu_fill_buffer(gpu, GL_UNIFORM_BUFFER, buffer, blocks, unfolding->pane_count * sizeof *blocks);
    return (PanePass){.gpu = gpu,
                      .scene = scene,
                      .inside_frame = inside_frame,
                      .unfolding = unfolding,
                      .buffer = *buffer};
}

void pane_pass_enter(const PanePass *pass, int pane) {
    glBindBufferRange(GL_UNIFORM_BUFFER, BLOCK_PANE, pass->buffer, pane * PANE_BLOCK_BYTES,
                      PANE_BLOCK_BYTES);
    glFrontFace(map_pose_is_mirrored(&pass->unfolding->panes[pane].map_pose) ? GL_CW : GL_CCW);
}

void pane_pass_enter_sector(const PanePass *pass, const Sector *sector) {
    _Static_assert(sizeof(HalfPlane) == sizeof(vec3s), "a half-plane is a vec3 to the shader");
    pane_pass_enter(pass, sector->pane);
    glUniform3fv(gpu_uniform(pass->gpu, "u_edges"), SECTOR_EDGES, (const float *)sector->edges);
}
