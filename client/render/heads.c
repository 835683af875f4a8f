#include "render/heads.h"

#include "render/landmarks.h"

// Beyond this many of the camera's distances, eyes would be a few pixels in the haze.
static const float FACE_DISTANCE = 1.6f;
static const float COBRA_SIZE = 1.12f;
static const vec3s SKULL_SIZE = {{0.58f, 0.46f, 0.7f}};

static Material skin_of(const SnakePose *pose) {
    return (Material){.colour = pose->colour, .gloss = 1, .line_width = 0.56f};
}

// The eye of a snake that has crashed is a cross.
static void add_eye(Model *model, int skull, float side, const Face *face, float gaze) {
    const Mesh *sphere = &model->meshes->sphere;
    // It is brighter than white, so that it stays white in the shade.
    const Material white = {
        .colour = scale3(named_colour(COLOUR_WHITE), 1.7f), .gloss = 0.1f, .line_width = 0.52f};
    const Material black = {.colour = named_colour(COLOUR_OUTLINE)};
    float wide = face->crashed ? 1 : face->fright;
    float radius = 0.24f + 0.05f * wide;
    int eye = model_add(model, skull, moved(side * (radius + 0.04f), 0.38f, 0.12f), sphere,
                        v3(radius, radius * (1 - 0.3f * face->gulp), radius), white);
    if (face->crashed) {
        for (int bar = -1; bar <= 1; bar += 2) {
            model_add(model, eye, glms_rotate_y(moved(0, 0.25f, 0), GLM_PI_4f * (float)bar), sphere,
                      v3(0.055f, 0.1f, 0.25f), black);
        }
        return;
    }
    const Material glinting = {.colour = black.colour, .gloss = 2.5f};
    float pupil = 0.138f - 0.04f * wide;
    // The camera is behind the head, so eyes that looked any further ahead would seem to roll.
    vec3s look = unit3(v3(0.75f * gaze, 1, 0.06f - 0.15f * fabsf(gaze)));
    model_add(model, eye, glms_translate_make(scale3(look, radius - 0.55f * pupil)), sphere,
              v3(pupil, pupil, pupil), glinting);
}

// The camera is behind the head, so the jaw has to reach out in front of it to be seen.
static void add_jaw(Model *model, const SnakePose *pose, float open) {
    const Mesh *sphere = &model->meshes->sphere;
    int jaw = model_add(model, MODEL_ROOT, moved(0, 0.05f, 0.1f + 0.42f * open), sphere,
                        v3(0.54f, 0.3f, 0.58f), skin_of(pose));
    model_add(model, jaw, moved(0, 0.2f, 0.04f), sphere, v3(0.37f, 0.16f, 0.42f),
              (Material){.colour = named_colour(COLOUR_MOUTH), .gloss = 0.1f, .line_width = 0.6f});
}

static void add_tongue(Model *model, float flick) {
    for (int fork = -1; fork <= 1; fork += 2) {
        mat4s place = moved(0.04f * (float)fork, 0.15f, 0.4f + 0.5f * flick);
        model_add(model, MODEL_ROOT, glms_rotate_y(place, 0.28f * (float)fork),
                  &model->meshes->sphere, v3(0.045f, 0.04f, 0.28f),
                  (Material){.colour = named_colour(COLOUR_MOUTH)});
    }
}

// A frightened head pulls back. One that has crashed jumps off its body, and spins.
static mat4s skull_place(const Scene *scene, const SnakePose *pose, const Face *face) {
    if (scene->reduced_motion) {
        return moved(0, 0.2f, 0);
    }
    if (face->crashed) {
        float time = 1 - pose->girth;
        mat4s flying = moved(0, 0.2f + 5 * time * (1 - time), -1.2f * time);
        return glms_scale_uni(glms_rotate_y(flying, TAU * time), 1 + 0.15f * sinf(GLM_PIf * time));
    }
    mat4s place = moved(0, 0.2f + 0.15f * face->mouth, -0.25f * face->fright);
    float swell = 0.25f * sinf(GLM_PIf * face->gulp);
    return glms_scale(glms_rotate_x(place, -0.3f * face->mouth),
                      v3(1 + swell, 1, 1 - 0.5f * swell));
}

static void add_face(Model *model, const Scene *scene, int seat, int skull, float gaze) {
    const SnakePose *pose = &scene->poses[seat];
    const Face *face = &scene->faces[seat];
    add_eye(model, skull, -1, face, gaze);
    add_eye(model, skull, 1, face, gaze);
    if (!pose->alive) {
        return;
    }
    float flick = 5 * (float)sin(2.6 * scene->clock + seat) - 4;
    if (face->mouth > 0.05f) {
        add_jaw(model, pose, face->mouth);
    } else if (flick > 0 && !scene->reduced_motion) {
        add_tongue(model, flick);
    }
}

// A held fold rides behind the eyes, so that it does not hide the way ahead.
static void draw_held_fold(const ModelMeshes *meshes, Gpu *gpu, const Scene *scene,
                           const SnakePose *pose, mat4s frame) {
    Model model = {.meshes = meshes};
    float turn = scene->reduced_motion ? 0 : (float)fmod(scene->clock, 2 * GLM_PI);
    mat4s place = glms_rotate_x(glms_rotate_y(moved(0, 1, -1.5f), turn), 0.45f);
    landmark_add_surface(&model, glms_scale_uni(place, 0.75f), pose->held.to,
                         surface_colour(pose->held.to));
    glDisable(GL_CULL_FACE);
    model_draw(&model, gpu, &scene->shape, pose->head, frame, 1);
    glEnable(GL_CULL_FACE);
}

// A head that spins off is small while it is near the player's, which it would otherwise hide.
static float crashed_size(const Scene *scene, const SnakePose *pose) {
    float size = fminf(5 * pose->girth, 1);
    if (scene->followed == SNAKE_NONE || !scene->poses[scene->followed].alive) {
        return size;
    }
    float apart = distance3(frame_position(pose->head.frame),
                            frame_position(scene->poses[scene->followed].head.frame));
    return size * glm_lerp(0.35f, 1, glm_smoothstep(1, 3.5f, apart));
}

void head_draw(const ModelMeshes *meshes, Gpu *gpu, const Scene *scene, int seat) {
    const SnakePose *pose = &scene->poses[seat];
    const Face *face = &scene->faces[seat];
    float size = face->crashed ? crashed_size(scene, pose) : snake_pose_body_girth(pose);
    if (match_rules(scene->match)->goes_by_moves) {
        size *= 0.85f;
    }
    if (scene_snake_is_cobra(scene, seat)) {
        size *= COBRA_SIZE;
    }
    mat4s frame = frame_on_camera_side(scene, pose->head, size);

    Model model = {.meshes = meshes};
    int skull = model_add(&model, MODEL_ROOT, skull_place(scene, pose, face), &meshes->sphere,
                          SKULL_SIZE, skin_of(pose));
    // Each part is a draw call, which tells in a crowd.
    if (scene->view != VIEW_SURFACE ||
        distance3(camera_eye(&scene->camera), frame_position(frame)) <
            FACE_DISTANCE * scene->camera.now.distance) {
        bool is_under = dot3(frame_up(frame), frame_up(pose->head.frame)) < 0;
        add_face(&model, scene, seat, skull, is_under ? -face->gaze : face->gaze);
    }
    model_draw(&model, gpu, &scene->shape, pose->head, frame, 1);
    if (pose->held.present) {
        draw_held_fold(meshes, gpu, scene, pose, frame);
    }
}

void head_draw_ghost(const ModelMeshes *meshes, Gpu *gpu, const Scene *scene, int seat) {
    const SnakePose *pose = &scene->poses[seat];
    Model model = {.meshes = meshes};
    model_add(&model, MODEL_ROOT, moved(0, 0, 0), &meshes->sphere, scale3(SKULL_SIZE, 0.8f),
              skin_of(pose));
    model_draw(&model, gpu, &scene->shape, pose->ghost, pose->ghost.frame,
               0.35f * pose->ghost_strength);
}
