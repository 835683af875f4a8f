#include "render/model.h"

#include <assert.h>

int model_add(Model *model, ModelPart part) {
    assert(model->count < MODEL_MOST_PARTS && part.parent < model->count);
    model->parts[model->count] = part;
    return model->count++;
}

void model_draw(const Model *model, Gpu *gpu, Stance stance, mat4s frame, vec4s tint) {
    gpu_set_vec2(gpu, "u_anchor", stance.point);
    gpu_set_mat4(gpu, "u_frame", stance.frame);
    mat4s placed[MODEL_MOST_PARTS];
    for (int i = 0; i < model->count; i++) {
        const ModelPart *part = &model->parts[i];
        placed[i] = glms_mat4_mul(part->parent == MODEL_ROOT ? frame : placed[part->parent],
                                  part->transform);
        if (!part->mesh) {
            continue;
        }
        const Material *material = &part->material;
        vec3s colour =
            material->tinted ? glms_vec3_mul(material->colour, glms_vec3(tint)) : material->colour;
        gpu_set_mat4(gpu, "u_model", glms_scale(placed[i], part->size));
        gpu_set_vec4(gpu, "u_colour", glms_vec4(colour, tint.w));
        gpu_set_vec3(gpu, "u_material", v3(material->gloss, material->shine, material->checkers));
        mesh_draw(part->mesh, 1);
    }
}
