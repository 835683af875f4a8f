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
    for (int i = 0; i < pass->scene->things.all.count; i++) {
        const Thing *thing = &pass->scene->things.all.items[i];
        if (thing->kind == THING_SNAKE) {
            draw_body(pass, resources, thing->which);
        }
    }
}

static bool enter_next_pane(const void *view, const Thing *thing, int *sector) {
    const PanePass *pass = view;
    const Pane *pane =
        inside_frame_next_image(pass->inside_frame, thing->point, thing->reach, sector);
    if (pane) {
        pane_pass_enter(pass, (int)(pane - pass->unfolding->panes));
    }
    return pane;
}

void pane_models_draw_layer(const PanePass *pass, SceneResources *resources, Layer layer) {
    scene_resources_draw_layer(resources, pass->scene, layer, enter_next_pane, pass);
}
