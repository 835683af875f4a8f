#include "inside/pane_models.h"

#include "base/numbers.h"

static bool shows(const PanePass *pass, const Sector *sector, Cell cell) {
    const Unfolding *unfolding = pass->unfolding;
    return sector_shows_cell(unfolding, sector, cell) &&
           inside_frame_frames(pass->inside_frame, &unfolding->panes[sector->pane],
                               cell_centre(unfolding->map, cell), 0.7f);
}

static void draw_body(const PanePass *pass, const SceneResources *resources, int id) {
    const Scene *scene = pass->scene;
    const SnakePose *pose = &scene->poses[id];
    const Snake *snake = &scene->match->world.snakes[id];
    int end = (int)pose->head_at + 1;
    bool chosen = false;
    for (int i = 0; i < pass->unfolding->sector_count; i++) {
        const Sector *sector = &pass->unfolding->sectors[i];
        for (int number = max_int((int)pose->tail_at, end - TUBE_MOST_PIECES); number < end;
             number++) {
            int first = number;
            while (number < end &&
                   shows(pass, sector, snake_pose_segment(pose, snake, number).cell)) {
                number++;
            }
            if (number == first) {
                continue;
            }
            if (!chosen) {
                tubes_choose(&resources->tubes, pass->gpu, scene, id);
                chosen = true;
            }
            pane_pass_enter_sector(pass, sector);
            tubes_draw_stretch(&resources->tubes, scene, id, first, number);
        }
    }
}

void pane_models_draw_bodies(const PanePass *pass, const SceneResources *resources) {
    tubes_begin(&resources->tubes, pass->gpu);
    for (int id = 0; id < pass->scene->match->world.snake_capacity; id++) {
        if (snake_pose_is_visible(&pass->scene->poses[id])) {
            draw_body(pass, resources, id);
        }
    }
}

// Steps through the panes that show the point, and enters each. `sector` starts as 0.
static bool enter_next_pane(const PanePass *pass, vec2s point, float radius, int *sector) {
    const Pane *pane = inside_frame_next_image(pass->inside_frame, point, radius, sector);
    if (pane) {
        pane_pass_enter(pass, (int)(pane - pass->unfolding->panes));
    }
    return pane;
}

void pane_models_draw_models(const PanePass *pass, SceneResources *resources) {
    const Scene *scene = pass->scene;
    Models *models = &resources->models;
    gpu_use(pass->gpu, PROGRAM_MODEL);
    for (int id = 0; id < scene->match->world.snake_capacity; id++) {
        const SnakePose *pose = &scene->poses[id];
        for (int sector = 0; snake_pose_is_visible(pose) &&
                             enter_next_pane(pass, pose->head.point, 0.8f, &sector);) {
            models_draw_head(models, pass->gpu, scene, id);
        }
    }
    for (int i = 0; i < models->landmark_count; i++) {
        Cell cell = models->landmarks[i];
        for (int sector = 0;
             enter_next_pane(pass, cell_centre(scene_map(scene), cell), 1.5f, &sector);) {
            models_draw_landmark(models, pass->gpu, scene, cell);
        }
    }
}

void pane_models_draw_bursts(const PanePass *pass, const SceneResources *resources) {
    const Burst *bursts = pass->scene->bursts;
    gpu_use(pass->gpu, PROGRAM_SPARKS);
    for (const Burst *burst = bursts; burst < bursts + MOST_BURSTS; burst++) {
        for (int sector = 0;
             burst->age < 1 && enter_next_pane(pass, burst->point, burst->reach, &sector);) {
            scene_resources_draw_burst(resources, burst);
        }
    }
}

void pane_models_draw_ghosts(const PanePass *pass, const SceneResources *resources) {
    gpu_use(pass->gpu, PROGRAM_MODEL);
    for (int id = 0; id < pass->scene->match->world.snake_capacity; id++) {
        const SnakePose *pose = &pass->scene->poses[id];
        for (int sector = 0;
             pose->ghost_strength > 0 && enter_next_pane(pass, pose->ghost.point, 0.8f, &sector);) {
            models_draw_ghost(&resources->models, pass->gpu, pose);
        }
    }
}
