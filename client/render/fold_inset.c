#include "render/fold_inset.h"

#include "render/diagram_mesh.h"
#include "scene/seams.h"

void fold_inset_free(FoldInset *inset) {
    target_free(&inset->picture);
    mesh_free(&inset->sheet);
}

static void set_marks(const Gpu *gpu, const Scene *scene, Topology seams) {
    static const char *const NAMES[SIDE_COUNT] = {"u_seams[0]", "u_seams[1]", "u_seams[2]",
                                                  "u_seams[3]"};
    for (int side = 0; side < SIDE_COUNT; side++) {
        Seam seam = seam_on(scene_map(scene), seams, side, 0);
        gpu_set_vec4(gpu, NAMES[side],
                     seam.open ? colour_for_screen(seam.colour, 1) : v4(glms_vec3(FAINT_INK), 0));
    }
    vec2s head = v2(-9, -9);
    if (scene->followed != SNAKE_NONE && scene->poses[scene->followed].alive) {
        head = scene->poses[scene->followed].head.point;
    }
    gpu_set_vec2(gpu, "u_head", head);
}

void fold_inset_draw(FoldInset *inset, Gpu *gpu, const Scene *scene, GLuint minimap, int size,
                     float least_seconds) {
    if (!fold_inset_is_shown(scene)) {
        return;
    }
    if (!inset->picture.framebuffer) {
        inset->picture = target_deep(size, size, 1);
    } else if (scene->clock < inset->drawn_at + (double)least_seconds) {
        return;
    }
    inset->drawn_at = scene->clock;
    const Folding *folding = &scene->folding;
    FoldDiagram diagram;
    fold_diagram_bend(
        &diagram,
        (DiagramMoment){.from = (Topology)folding->from.surface,
                        .to = (Topology)folding->to.surface,
                        .aspect = folding->shape.width / folding->shape.height,
                        .age = scene->reduced_motion ? DIAGRAM_CLOSED_SECONDS : folding->age});
    mesh_free(&inset->sheet);
    inset->sheet = fold_diagram_mesh(gpu, &diagram);

    Palette palette = folding_palette(folding, &scene->match->world, 1);
    target_begin(&inset->picture, mix3(palette.sky, palette.low_sky, 0.3f));
    glDisable(GL_CULL_FACE);
    gpu_use(gpu, PROGRAM_FOLD_INSET);
    gpu_bind_texture(UNIT_IMAGE, minimap);
    set_marks(gpu, scene, diagram.seams);
    mesh_draw(&inset->sheet, 1);
}
