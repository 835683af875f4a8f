#include "render/landmarks.h"

static Material paper_of(vec3s colour) {
    return (Material){.colour = colour, .line_width = 0.52f};
}

// A trigger is told by its outline from above. A true Klein bottle or Boy's surface this small
// would be a ring or a lump, so theirs are a bottle with a handle, and three petals.
void landmark_add_surface(Model *model, mat4s transform, Topology topology, vec3s colour) {
    const ModelMeshes *meshes = model->meshes;
    const Material paper = paper_of(colour);
    if (topology == TOPOLOGY_PLANE) {
        model_add(model, MODEL_ROOT, transform, &meshes->square, v3(0.58f, 1, 0.58f), paper);
        model_add(model, MODEL_ROOT, glms_translate(transform, v3(0, 0.03f, 0)), &meshes->square,
                  v3(0.36f, 1, 0.36f), paper_of(named_colour(COLOUR_PAPER)));
    } else if (topology == TOPOLOGY_SPHERE) {
        model_add(model, MODEL_ROOT, transform, &meshes->sphere, v3(0.55f, 0.55f, 0.55f), paper);
    } else if (topology == TOPOLOGY_TORUS) {
        model_add(model, MODEL_ROOT, glms_rotate_x(transform, GLM_PI_2f), &meshes->ring,
                  v3(0.72f, 0.72f, 0.72f), paper);
    } else if (topology == TOPOLOGY_KLEIN) {
        mat4s neck = glms_rotate_x(transform, -GLM_PI_2f);
        model_add(model, MODEL_ROOT, glms_translate(neck, v3(0, -0.3f, 0)), &meshes->sphere,
                  v3(0.4f, 0.42f, 0.4f), paper);
        model_add(model, MODEL_ROOT, glms_translate(neck, v3(0, -0.15f, 0)), &meshes->cone,
                  v3(0.35f, 1.05f, 0.35f), paper);
        model_add(model, MODEL_ROOT, glms_translate(neck, v3(0.28f, 0.42f, 0)), &meshes->ring,
                  v3(0.32f, 0.46f, 0.32f), paper);
    } else {
        for (int petal = 0; petal < 3; petal++) {
            mat4s out = glms_rotate_y(transform, TAU * (float)petal / 3);
            model_add(model, MODEL_ROOT, glms_translate(out, v3(0, 0, 0.4f)), &meshes->sphere,
                      v3(0.21f, 0.2f, 0.42f), paper);
        }
    }
}

// A trigger that works floats and turns. One that is resting lies in its ring, and is paler.
static void add_trigger(Model *model, const Scene *scene, const Thing *trigger) {
    float ready = trigger->progress;
    float time = scene->reduced_motion ? 0 : (float)fmod(scene->clock, 2 * GLM_PI);
    // All of it is well off the floor, which may curve up round it.
    float height = 0.4f + ready * (0.25f + 0.05f * sinf(2 * time + (float)trigger->which));
    mat4s floating = glms_rotate_y(moved(0, height, 0), trigger->active ? time : 0);
    floating = glms_scale_uni(glms_rotate_x(floating, 0.45f * ready), 0.72f + 0.16f * ready);
    model_add(model, MODEL_ROOT, moved(0, 0.18f, 0), &model->meshes->circle, v3(0.66f, 1, 0.66f),
              (Material){.colour = surface_colour((Topology)trigger->which)});
    landmark_add_surface(model, floating, (Topology)trigger->which, trigger->colour);
}

static void add_flag(Model *model, vec3s colour) {
    const ModelMeshes *meshes = model->meshes;
    model_add(model, MODEL_ROOT, moved(0, 0, 0), &meshes->sphere, v3(0.3f, 0.06f, 0.3f),
              paper_of(colour));
    model_add(model, MODEL_ROOT, moved(0, 0.7f, 0), &meshes->sphere, v3(0.05f, 0.9f, 0.05f),
              paper_of(named_colour(COLOUR_SHADOW)));
    model_add(model, MODEL_ROOT, glms_rotate_z(moved(0, 1.25f, 0), GLM_PI_2f), &meshes->cone,
              v3(0.3f, 0.75f, 0.16f), paper_of(colour));
}

void landmark_draw(const ModelMeshes *meshes, Gpu *gpu, const Scene *scene, const Thing *thing) {
    Model model = {.meshes = meshes};
    float size = 1;
    if (thing->kind == THING_TRIGGER) {
        add_trigger(&model, scene, thing);
        // With a whole board in view, it must be plain which cell each trigger is on.
        if (match_rules(scene->match)->shows_whole_board) {
            size = 0.7f;
        }
    } else if (thing->kind == THING_GOAL) {
        // A goal that is asleep has sunk into its ring.
        model_add(&model, MODEL_ROOT, moved(0, 0, 0), &meshes->cone,
                  thing->active ? v3(0.44f, 1.5f, 0.44f) : v3(0.3f, 0.5f, 0.3f),
                  paper_of(thing->colour));
        model_add(&model, MODEL_ROOT, moved(0, 0.06f, 0), &meshes->circle, v3(0.48f, 1, 0.48f),
                  (Material){.colour = named_colour(COLOUR_GOAL)});
    } else {
        add_flag(&model, thing->colour);
    }
    Stance stance = stance_at(scene->shape, thing->point, v2(0, 1));
    // These surfaces have no inside to hide.
    glDisable(GL_CULL_FACE);
    model_draw(&model, gpu, &scene->shape, stance, frame_on_camera_side(scene, stance, size), 1);
    glEnable(GL_CULL_FACE);
}
