#include "render/slide_arrow.h"

void slide_arrow_draw(const ModelMeshes *meshes, Gpu *gpu, const Scene *scene) {
    const SlideHint *hint = &scene->slide_hint;
    vec2s centre = cell_centre(scene_map(scene), hint->corner.cell);
    Stance stance =
        stance_at(scene->shape, centre, side_vector(side_opposite(hint->corner.entered_by)));
    mat4s frame = frame_on_camera_side(scene, stance, 1);
    vec3s way_out =
        frame_forward(stance_at(scene->shape, centre, side_vector(hint->corner.left_by)).frame);
    bool turns_to_x = dot3(way_out, glms_vec3(frame.col[0])) > 0;
    // Half faded it would look like a smudge, so it grows and shrinks unless motion is reduced.
    float scale = scene->reduced_motion ? 1 : sqrtf(hint->strength);
    float opacity = scene->reduced_motion ? hint->strength : 1;
    vec3s size = v3(turns_to_x ? scale : -scale, 1, scale);

    Model model = {.meshes = meshes};
    model_add(&model, MODEL_ROOT, moved(0, 0.1f, 0), &meshes->arrow_border, size,
              (Material){.colour = scale3(scene->poses[scene->followed].colour, 0.3f)});
    model_add(&model, MODEL_ROOT, moved(0, 0.11f, 0), &meshes->arrow, size,
              (Material){.colour = named_colour(COLOUR_WHITE)});
    // The arrow is flat, and is mirrored for one of the two turns.
    glDisable(GL_CULL_FACE);
    model_draw(&model, gpu, &scene->shape, stance, frame, opacity);
    glEnable(GL_CULL_FACE);
}
