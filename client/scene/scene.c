#include "scene/scene.h"

#include "base/alloc.h"
#include "scene/palette.h"

#include <stdlib.h>

enum { SEAM_FADE_TICKS = 7 };

Scene *scene_create(const Match *match) {
    Scene *scene = alloc_zeroed(1, sizeof *scene);
    scene->match = match;
    scene->folding = folding_start(&match->world);
    scene->poses = alloc_zeroed((size_t)match->world.snake_capacity, sizeof(SnakePose));
    scene->shape = scene->folding.shape;
    scene->followed = SNAKE_NONE;
    scene->lookout = lookout_start(scene_map(scene));
    scene->camera = camera_at(chase_overview(&scene->folding, 0));
    scene->walk_origin = CELL_NONE;
    scene->cut_scale = 1;
    for (int i = 0; i < MOST_BURSTS; i++) {
        scene->bursts[i].age = 1;
    }
    walk_map_init(&scene->walk, scene_map(scene));
    scene_note_snapshot(scene);
    return scene;
}

void scene_destroy(Scene *scene) {
    if (scene) {
        walk_map_free(&scene->walk);
        free(scene->poses);
        free(scene);
    }
}

static void add_burst(Scene *scene, Cell cell, vec3s colour, float reach) {
    scene->bursts[scene->next_burst] =
        (Burst){cell_centre(scene_map(scene), cell), colour, reach, 0};
    scene->next_burst = (scene->next_burst + 1) % MOST_BURSTS;
}

// A big arena repeats colours, but nobody else looks like the snake that is followed.
static vec3s colour_of(const Scene *scene, int id) {
    const Player *players = scene->match->players;
    int colour = players[id].profile.colour;
    bool twin = scene->followed != SNAKE_NONE && id != scene->followed &&
                players[scene->followed].profile.colour == colour;
    return scale3(snake_colour(colour), twin ? 0.22f : 1);
}

static void begin_life(Scene *scene, int id) {
    snake_pose_begin_life(&scene->poses[id], &scene->match->world.snakes[id], colour_of(scene, id));
}

void scene_note_tick(Scene *scene) {
    const World *world = &scene->match->world;
    for (int id = 0; id < world->snake_capacity; id++) {
        const Snake *snake = &world->snakes[id];
        SnakePose *pose = &scene->poses[id];
        // A seat can lose one snake and start another between two ticks.
        bool replaced = snake->head_number < pose->first_unsettled;
        if (snake->alive && (!pose->alive || replaced)) {
            begin_life(scene, id);
        } else if (replaced) {
            pose->girth = 0;
        }
        pose->alive = snake->alive;
    }
    for (const Step *step = world->steps; step < world->steps + world->step_count; step++) {
        const Snake *snake = &world->snakes[step->snake];
        if (step->death != DEATH_NONE) {
            add_burst(scene, snake_head(snake).cell, scene->poses[step->snake].colour, 3.5f);
        } else if (step->ate) {
            add_burst(scene, step->head.cell, food_colour(), 1.3f);
            snake_pose_note_meal(&scene->poses[step->snake], snake->head_number);
        }
    }
}

void scene_note_snapshot(Scene *scene) {
    const World *world = &scene->match->world;
    // After a jump to another time there is no fold to watch.
    if (scene->folding.shape.to != (int)world->fold.to) {
        scene->folding = folding_start(world);
    }
    for (int id = 0; id < world->snake_capacity; id++) {
        if (world->snakes[id].alive) {
            begin_life(scene, id);
            scene->poses[id].girth = 1;
        } else {
            scene->poses[id] = (SnakePose){.life = scene->poses[id].life};
        }
    }
}

static void update_poses(Scene *scene, const SceneMoment *moment) {
    const World *world = &scene->match->world;
    PoseMoment at = {world, scene->shape, moment->player_time, moment->confirmed_time,
                     moment->seconds * moment->pace};
    for (int id = 0; id < world->snake_capacity; id++) {
        if (scene->poses[id].alive) {
            scene->poses[id].colour = colour_of(scene, id);
        }
        if (id == moment->followed && moment->predicted && scene->poses[id].alive) {
            snake_pose_predict(&scene->poses[id], &at, moment->predicted, moment->predicted_next);
        } else {
            snake_pose_follow(&scene->poses[id], &at, id);
        }
    }
}

// The followed snake, or the place where it died. NULL when there is nothing to follow.
static const SnakePose *followed_pose(const Scene *scene) {
    if (scene->followed == SNAKE_NONE || !scene->match->playing) {
        return NULL;
    }
    const SnakePose *pose = &scene->poses[scene->followed];
    return pose->unsettled_count > 0 ? pose : NULL;
}

static void update_cut_away(Scene *scene, const SnakePose *pose, CameraGoal goal) {
    Shape shape = scene->folding.shape;
    vec3s towards_eye = unit3(sub3(camera_eye(&scene->camera), goal.anchor));
    scene->cut_centre = goal.anchor;
    scene->cut_up = goal.up;
    scene->cut_focus = add3(goal.anchor, scale3(goal.forward, 1.5f * goal.scale));
    scene->cut_scale = goal.scale;
    // While the camera swings round, what hides the head is on the camera's side of it.
    if (dot3(goal.up, towards_eye) < 0.5f) {
        scene->cut_up =
            unit3(add3(goal.up, scale3(towards_eye, 0.5f - dot3(goal.up, towards_eye))));
    }
    if (pose->head_segment.cell != scene->walk_origin || shape.blend < 1) {
        scene->walk_origin = pose->head_segment.cell;
        walk_map_update(&scene->walk, scene_map(scene), shape, scene->walk_origin, goal.scale);
    }
}

static void update_links(Scene *scene, const SceneMoment *moment) {
    Fold fold = scene->match->world.fold;
    folding_advance(&scene->folding, fold, moment->player_time, moment->seconds * moment->pace);
    scene->shape = scene->folding.shape;
    if (moment->view != VIEW_SURFACE) {
        scene->shape = (Shape){TOPOLOGY_PLANE,     TOPOLOGY_PLANE,     1, 1, 1,
                               scene->shape.width, scene->shape.height};
    }
    // The drawn head crosses a link nearly a tick after the rules have.
    double until_change = (double)(fold.started + FOLD_TICKS) + 1 - moment->player_time;
    scene->topology = until_change > 0 ? fold.from : fold.to;
    scene->unsettled_seams = (float)fmax(1 - fabs(until_change) / SEAM_FADE_TICKS, 0);
}

static void update_camera(Scene *scene, const SnakePose *pose, float zoom, float seconds) {
    folding_face(&scene->folding, pose && pose->head_segment.mirrored, seconds);
    CameraGoal goal = chase_overview(&scene->folding, (float)scene->clock);
    if (pose) {
        scene->way = chase_way_ahead(&scene->folding, scene_map(scene), pose->head_segment,
                                     snake_pose_head_along(pose));
        goal = chase_head(&scene->folding, &scene->way, zoom);
    }
    camera_ease(&scene->camera, goal, seconds);
    if (pose && scene->view == VIEW_SURFACE) {
        update_cut_away(scene, pose, goal);
    }
}

void scene_update(Scene *scene, const SceneMoment *moment) {
    scene->clock += (double)moment->seconds;
    scene->followed = moment->followed;
    scene->view = moment->view;
    const SnakePose *pose = followed_pose(scene);
    update_links(scene, moment);
    update_poses(scene, moment);
    float zoom = moment->zoomed_out ? 2.2f : (pose && pose->alive ? 1 + 0.12f * pose->boost : 1.2f);
    update_camera(scene, pose, zoom, moment->seconds);
    lookout_update(&scene->lookout, scene_map(scene),
                   &(LookoutMoment){pose, moment->view, moment->lens, zoom, moment->seconds});
    scene->aside =
        glm_lerp(scene->aside, scene->match->playing ? 0.0f : 1.0f, ease_share(4, moment->seconds));
    scene->cut = glm_clamp_zo(scene->cut + (pose ? 4.0f : -4.0f) * moment->seconds);
    for (Burst *burst = scene->bursts; burst < scene->bursts + MOST_BURSTS; burst++) {
        burst->age =
            fminf(burst->age + moment->seconds * moment->pace / (0.25f + 0.2f * burst->reach), 1);
    }
}

mat4s scene_view_projection(const Scene *scene, float aspect) {
    float farthest = 3 * shape_radius(scene->folding.shape);
    mat4s projection = camera_projection(&scene->camera, aspect, scene->folding.flip, farthest);
    projection.m20 -= 0.38f * scene->aside;
    return glms_mat4_mul(projection, camera_view(&scene->camera));
}
