#include "render/pane_figures.h"

#include "base/numbers.h"

static bool shows(const PanePass *pass, const Sector *sector, Cell cell) {
    const Unfolding *unfolding = pass->unfolding;
    return sector_shows_cell(unfolding, sector, cell) &&
           vista_frames(pass->vista, &unfolding->panes[sector->pane],
                        cell_centre(unfolding->map, cell), 0.7f);
}

static void draw_body(const PanePass *pass, const Props *props, int id) {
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
                tubes_choose(&props->tubes, pass->gpu, scene, id);
                chosen = true;
            }
            pane_pass_enter_sector(pass, sector);
            tubes_draw_stretch(&props->tubes, scene, id, first, number);
        }
    }
}

void pane_figures_draw_bodies(const PanePass *pass, const Props *props) {
    tubes_begin(&props->tubes, pass->gpu);
    for (int id = 0; id < pass->scene->match->world.snake_capacity; id++) {
        if (snake_pose_is_visible(&pass->scene->poses[id])) {
            draw_body(pass, props, id);
        }
    }
}

// Steps through the panes that show the point, and enters each. `sector` starts as 0.
static bool enter_next_pane(const PanePass *pass, vec2s point, float radius, int *sector) {
    const Pane *pane = vista_next_sighting(pass->vista, point, radius, sector);
    if (pane) {
        pane_pass_enter(pass, (int)(pane - pass->unfolding->panes));
    }
    return pane;
}

void pane_figures_draw_models(const PanePass *pass, Props *props) {
    const Scene *scene = pass->scene;
    Figures *figures = &props->figures;
    gpu_use(pass->gpu, PROGRAM_MODEL);
    for (int id = 0; id < scene->match->world.snake_capacity; id++) {
        const SnakePose *pose = &scene->poses[id];
        for (int sector = 0; snake_pose_is_visible(pose) &&
                             enter_next_pane(pass, pose->head.point, 0.8f, &sector);) {
            figures_draw_head(figures, pass->gpu, scene, id);
        }
    }
    for (int i = 0; i < figures->landmark_count; i++) {
        Cell cell = figures->landmarks[i];
        for (int sector = 0;
             enter_next_pane(pass, cell_centre(scene_map(scene), cell), 1.5f, &sector);) {
            figures_draw_landmark(figures, pass->gpu, scene, cell);
        }
    }
}

void pane_figures_draw_bursts(const PanePass *pass, const Props *props) {
    const Burst *bursts = pass->scene->bursts;
    gpu_use(pass->gpu, PROGRAM_SPARKS);
    for (const Burst *burst = bursts; burst < bursts + MOST_BURSTS; burst++) {
        for (int sector = 0;
             burst->age < 1 && enter_next_pane(pass, burst->point, burst->reach, &sector);) {
            props_draw_burst(props, burst);
        }
    }
}

void pane_figures_draw_ghosts(const PanePass *pass, const Props *props) {
    gpu_use(pass->gpu, PROGRAM_MODEL);
    for (int id = 0; id < pass->scene->match->world.snake_capacity; id++) {
        const SnakePose *pose = &pass->scene->poses[id];
        for (int sector = 0;
             pose->ghost_strength > 0 && enter_next_pane(pass, pose->ghost.point, 0.8f, &sector);) {
            figures_draw_ghost(&props->figures, pass->gpu, pose);
        }
    }
}
