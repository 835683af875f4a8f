#include "render/models.h"

#include "scene/palette.h"

#include <assert.h>

// Returns the part's index.
static int add_part(Model *model, int parent, mat4s transform, const Mesh *mesh, vec3s size,
                    Material material) {
    assert(model->count < MODEL_MOST_PARTS && parent < model->count);
    model->parts[model->count] = (ModelPart){
        .parent = parent, .transform = transform, .mesh = mesh, .size = size, .material = material};
    return model->count++;
}

// `frame` is the stance's, or that moved or scaled.
static void model_draw(const Model *model, Gpu *gpu, Stance stance, mat4s frame, vec4s tint) {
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

// Beyond this many of the camera's distances, eyes would be a few pixels in the haze.
static const float FACE_DISTANCE = 1.6f;

static mat4s moved(float x, float y, float z) {
    return glms_translate_make(v3(x, y, z));
}

static void build_head(Models *models) {
    const Mesh *sphere = &models->sphere;
    const Material skin = {.colour = v3(1, 1, 1), .tinted = true, .gloss = 0.55f, .shine = 0.14f};
    const Material white = {.colour = v3(1, 1, 1), .gloss = 0.6f, .shine = 0.35f};
    const Material black = {.colour = v3(0.004f, 0.004f, 0.008f), .gloss = 1};
    const Material red = {.colour = colour_from_screen(0xFF3050), .gloss = 0.3f, .shine = 0.3f};
    Model *head = &models->head;
    int skull =
        add_part(head, MODEL_ROOT, moved(0, 0, 0.06f), sphere, v3(0.48f, 0.52f, 0.64f), skin);
    models->skull = *head;
    for (int hand = -1; hand <= 1; hand += 2) {
        float x = (float)hand;
        int eye = add_part(head, skull, moved(0.24f * x, 0.38f, 0.14f), sphere,
                           v3(0.2f, 0.2f, 0.21f), white);
        add_part(head, eye, moved(0.015f * x, 0.1f, 0.08f), sphere, v3(0.1f, 0.11f, 0.125f), black);
        add_part(&models->tongue, MODEL_ROOT, glms_rotate_y(moved(0.04f * x, 0.08f, 0), 0.28f * x),
                 sphere, v3(0.035f, 0.03f, 0.28f), red);
    }
}

static MeshVertex surface_vertex(vec2s share, const void *context) {
    const Shape *shape = context;
    mat4s frame = shape_frame(*shape, v2(share.x * shape->width, share.y * shape->height));
    return (MeshVertex){.position = frame_position(frame),
                        .normal = unit3(frame_up(frame)),
                        .texture = v2(share.x * shape->width / 2, share.y * shape->height / 2)};
}

static MeshVertex cone_vertex(vec2s share, const void *context) {
    (void)context;
    vec3s out = v3(sinf(TAU * share.x), 0, cosf(TAU * share.x));
    return (MeshVertex){.position = v3(out.x * share.y, 1 - share.y, out.z * share.y),
                        .normal = unit3(v3(out.x, 1, out.z)),
                        .texture = share};
}

// A trigger is told by its outline from above. A true Klein bottle or Boy's surface this small
// would be a ring or a lump, so theirs are a bottle with a handle, and three petals.
static void build_trigger(Models *models, Topology topology) {
    const Material lit = {.colour = v3(1, 1, 1), .tinted = true, .gloss = 0.5f, .shine = 0.45f};
    const Mesh *sphere = &models->sphere;
    Model *model = &models->triggers[topology];
    int stand = add_part(model, MODEL_ROOT, moved(0, 0, 0), sphere, v3(0.3f, 0.1f, 0.3f), lit);
    add_part(model, stand, moved(0, 0, 0), sphere, v3(0.05f, 0.8f, 0.05f), lit);
    int top = add_part(model, stand, glms_mat4_identity(), NULL, v3(0, 0, 0), (Material){0});
    models->spinner = top;
    mat4s tilted = glms_rotate_make(0.45f, v3(1, 0, 0));
    if (topology == TOPOLOGY_PLANE) {
        Material checkered = lit;
        checkered.checkers = 0.6f;
        add_part(model, top, tilted, &models->square, v3(0.27f, 0.27f, 0.27f), checkered);
    } else if (topology == TOPOLOGY_SPHERE) {
        add_part(model, top, tilted, sphere, v3(0.55f, 0.55f, 0.55f), lit);
    } else if (topology == TOPOLOGY_TORUS) {
        add_part(model, top, glms_rotate_x(tilted, GLM_PI_2f), &models->ring, v3(0.2f, 0.2f, 0.2f),
                 lit);
    } else if (topology == TOPOLOGY_KLEIN) {
        mat4s neck = glms_rotate_x(tilted, -GLM_PI_2f);
        add_part(model, top, glms_translate(neck, v3(0, -0.3f, 0)), sphere, v3(0.4f, 0.42f, 0.4f),
                 lit);
        add_part(model, top, glms_translate(neck, v3(0, -0.15f, 0)), &models->cone,
                 v3(0.35f, 1.05f, 0.35f), lit);
        add_part(model, top, glms_translate(neck, v3(0.28f, 0.42f, 0)), &models->ring,
                 v3(0.09f, 0.13f, 0.09f), lit);
    } else {
        for (int petal = 0; petal < 3; petal++) {
            mat4s out =
                glms_translate(glms_rotate_y(tilted, TAU * (float)petal / 3), v3(0, 0, 0.4f));
            add_part(model, top, out, sphere, v3(0.21f, 0.2f, 0.42f), lit);
        }
    }
}

static void build_goal_and_flag(Models *models) {
    const Material lit = {.colour = v3(1, 1, 1), .tinted = true, .gloss = 0.6f, .shine = 0.4f};
    const Material pole = {.colour = v3(1, 1, 1), .gloss = 0.4f, .shine = 0.3f};

    add_part(&models->goal, MODEL_ROOT, moved(0, 0, 0), &models->cone, v3(0.44f, 1.5f, 0.44f), lit);
    add_part(&models->flag, MODEL_ROOT, moved(0, 0, 0), &models->sphere, v3(0.3f, 0.06f, 0.3f),
             lit);
    add_part(&models->flag, MODEL_ROOT, moved(0, 0.7f, 0), &models->sphere, v3(0.05f, 0.9f, 0.05f),
             pole);
    add_part(&models->flag, MODEL_ROOT, glms_rotate_z(moved(0, 1.25f, 0), GLM_PI_2f), &models->cone,
             v3(0.3f, 0.75f, 0.16f), lit);
}

void models_init(Models *models, Gpu *gpu, const Quality *quality) {
    int sides = quality->sphere_sides;
    Shape plane = shape_at_rest(TOPOLOGY_PLANE, 4, 4);
    Shape torus = shape_at_rest(TOPOLOGY_TORUS, 16, 6);
    *models = (Models){.sphere = mesh_sphere(gpu, sides),
                       .cone = mesh_grid(gpu, 2 * sides, 1, cone_vertex, NULL),
                       .square = mesh_grid(gpu, 1, 1, surface_vertex, &plane),
                       .ring = mesh_grid(gpu, 2 * sides, sides, surface_vertex, &torus)};
    build_head(models);
    build_goal_and_flag(models);
    for (int topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        build_trigger(models, topology);
    }
}

void models_free(Models *models) {
    mesh_free(&models->sphere);
    mesh_free(&models->cone);
    mesh_free(&models->square);
    mesh_free(&models->ring);
}

// Both sides of the floor are one place, and the camera can see only one of them.
static mat4s on_camera_side(const Scene *scene, Stance stance, float size) {
    mat4s frame = stance.frame;
    bool under = scene->view == VIEW_SURFACE &&
                 dot3(frame_up(frame), sub3(camera_eye(&scene->camera), frame_position(frame))) < 0;
    return glms_scale(frame, v3(under ? -size : size, under ? -size : size, size));
}

static const Model *pose_trigger(Models *models, int topology, float readiness, double clock) {
    Model *model = &models->triggers[topology];
    float height = 0.95f + readiness * (0.55f + 0.1f * (float)sin(2 * clock + topology));
    mat4s spinning = glms_rotate_y(moved(0, height, 0), (float)fmod(clock, 2 * GLM_PI));
    model->parts[models->spinner].transform = glms_scale_uni(spinning, 0.6f + 0.65f * readiness);
    return model;
}

static void draw_head(Models *models, Gpu *gpu, const Scene *scene, int id) {
    const SnakePose *pose = &scene->poses[id];
    float flick = fmaxf(5 * (float)sin(2.6 * scene->clock + id) - 4, 0);
    mat4s frame = on_camera_side(scene, pose->head, pose->girth);
    // Each part is a draw call, which tells in a crowd.
    bool has_face = scene->view != VIEW_SURFACE ||
                    distance3(camera_eye(&scene->camera), frame_position(frame)) <
                        FACE_DISTANCE * scene->camera.now.distance;
    vec4s tint = glms_vec4(pose->colour, 1);
    model_draw(has_face ? &models->head : &models->skull, gpu, pose->head, frame, tint);
    if (has_face && flick > 0) {
        model_draw(&models->tongue, gpu, pose->head,
                   glms_translate(frame, v3(0, 0, 0.36f + 0.5f * flick)), tint);
    }
    if (pose->held.present) {
        // A held fold rides behind the eyes, so that it does not hide the way ahead.
        frame = glms_scale_uni(glms_translate(frame, v3(0, 0, -1.25f)), 0.62f);
        glDisable(GL_CULL_FACE);
        model_draw(pose_trigger(models, (int)pose->held.to, 1, scene->clock), gpu, pose->head,
                   frame, glms_vec4(surface_colour(pose->held.to), 1));
        glEnable(GL_CULL_FACE);
    }
}

static void draw_landmark(Models *models, Gpu *gpu, const Scene *scene, const Thing *thing) {
    Stance stance = stance_at(scene->shape, thing->point, v2(0, 1));
    const Model *model = thing->kind == THING_GOAL ? &models->goal : &models->flag;
    float size = 1;
    if (thing->kind == THING_TRIGGER) {
        model = pose_trigger(models, thing->which, thing->progress, scene->clock);
        // With a whole board in view, it must be plain which cell each trigger is on.
        if (match_rules(scene->match)->shows_whole_board) {
            size = 0.62f;
        }
    }
    // These surfaces have no inside to hide.
    glDisable(GL_CULL_FACE);
    model_draw(model, gpu, stance, on_camera_side(scene, stance, size),
               glms_vec4(thing->colour, 1));
    glEnable(GL_CULL_FACE);
}

void models_draw(Models *models, Gpu *gpu, const Scene *scene, const Thing *thing) {
    if (thing->kind == THING_SNAKE) {
        draw_head(models, gpu, scene, thing->which);
    } else if (thing->kind == THING_GHOST) {
        const SnakePose *pose = &scene->poses[thing->which];
        model_draw(&models->skull, gpu, pose->ghost, glms_scale_uni(pose->ghost.frame, 0.85f),
                   glms_vec4(thing->colour, 0.35f * pose->ghost_strength));
    } else {
        draw_landmark(models, gpu, scene, thing);
    }
}
