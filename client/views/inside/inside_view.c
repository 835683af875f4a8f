#include "inside/inside_view.h"

#include "base/numbers.h"
#include "render/view_block.h"

static bool shows(const PanePass *pass, const Sector *sector, Cell cell) {
    const Unfolding *unfolding = pass->unfolding;
    return sector_shows_cell(unfolding, sector, cell) &&
           inside_frame_shows(pass->inside_frame, &unfolding->panes[sector->pane],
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

static void draw_bodies(const PanePass *pass, const SceneResources *resources) {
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
    return pane != NULL;
}

// A thing is drawn whole in the pane that holds its middle, so that a head can lean through a
// portal.
static void draw_layer(const PanePass *pass, SceneResources *resources, Layer layer) {
    scene_resources_draw_layer(resources, pass->scene, layer, enter_next_pane, pass);
}

void inside_view_init(InsideView *view, Gpu *gpu, const Scene *scene) {
    inside_map_init(&view->inside_map, scene->match->world.space);
    ground_init(&view->ground, gpu);
    wall_screens_init(&view->screens, gpu, scene_map(scene));
    cave_view_init(&view->cave, gpu, &view->inside_map);
}

void inside_view_free(InsideView *view) {
    cave_view_free(&view->cave);
    wall_screens_free(&view->screens);
    visible_items_free(&view->items);
    ground_free(&view->ground);
    glDeleteBuffers(1, &view->pane_buffer);
    inside_map_free(&view->inside_map);
}

static void begin_picture(SceneResources *resources, const Scene *scene,
                          const InsideFrame *inside_frame, const Target *picture) {
    ViewBlock block = view_block_of(scene, picture->width, picture->height);
    block.focal = v2(inside_frame->projection.m00, inside_frame->projection.m11);
    // There is no sky here to set the paper off, so the haze has to.
    block.haze = scale3(block.low_sky, 1.3f);
    view_block_bind(&block, resources->gpu, &resources->view_buffer);
    target_begin(picture, block.haze);
}

// Returns whether there may be a screen in it.
static bool draw_inside_frame(InsideView *view, SceneResources *resources, const Scene *scene,
                              const Target *picture) {
    const InsideFrame *inside_frame = &view->inside_frame;
    begin_picture(resources, scene, inside_frame, picture);
    PanePass pass = pane_pass_begin(resources->gpu, scene, inside_frame, &view->pane_buffer);
    visible_items_gather(&view->items, &pass);
    draw_layer(&pass, resources, LAYER_MODELS);
    draw_bodies(&pass, resources);
    bool has_screen = wall_screens_draw(&view->screens, &pass);
    visible_items_draw_solid(&view->items, &pass, resources);
    cave_view_draw(&view->cave, &pass);
    glDisable(GL_CULL_FACE);
    ground_draw(&view->ground, &pass);

    draw_layer(&pass, resources, LAYER_CONFETTI);
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_CULL_FACE);
    draw_layer(&pass, resources, LAYER_GHOSTS);
    visible_items_draw_glass(&view->items, &pass, resources);
    return has_screen;
}

static float aspect_of(const Target *target) {
    return (float)target->width / (float)target->height;
}

void inside_view_draw(InsideView *view, SceneResources *resources, const Scene *scene,
                      const Target *picture) {
    WallScreens *screens = &view->screens;
    if (screens->watched &&
        scene->clock - screens->last_taken >= (double)resources->quality.screen_seconds) {
        screens->last_taken = scene->clock;
        inside_frame_of_screen(&view->inside_frame, &view->inside_map, scene, screens->first,
                               aspect_of(&screens->camera_picture));
        draw_inside_frame(view, resources, scene, &screens->camera_picture);
        target_copy(&screens->camera_picture, &screens->shown);
    }
    Mount mount = cave_view_push_camera(&view->cave, scene, mount_of_scene(scene));
    inside_frame_of_scene(&view->inside_frame, &view->inside_map, scene, mount, aspect_of(picture));
    cave_view_update(&view->cave, resources->gpu, scene, view->inside_frame.unfolding.sight);
    screens->watched = draw_inside_frame(view, resources, scene, picture);
}
