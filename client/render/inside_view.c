#include "render/inside_view.h"

#include "render/pane_figures.h"
#include "render/view_block.h"

void inside_view_init(InsideView *view, Gpu *gpu, const Scene *scene) {
    atlas_init(&view->atlas, scene->match->world.space);
    ground_init(&view->ground, gpu);
    wall_screens_init(&view->screens, gpu, scene_map(scene));
    cave_view_init(&view->cave, gpu, &view->atlas);
}

void inside_view_free(InsideView *view) {
    cave_view_free(&view->cave);
    wall_screens_free(&view->screens);
    sightings_free(&view->sightings);
    ground_free(&view->ground);
    glDeleteBuffers(1, &view->pane_buffer);
    atlas_free(&view->atlas);
}

static void begin_picture(Props *props, const Scene *scene, const Vista *vista,
                          const Target *picture) {
    ViewBlock block = view_block_of(scene, picture->width, picture->height);
    block.view_projection = glms_mat4_mul(vista->projection, vista->sky_view);
    block.focal = v2(vista->projection.m00, vista->projection.m11);
    block.horizon = 1;
    view_block_bind(&block, props->gpu, &props->view_buffer);
    target_begin(picture, add3(scale3(block.sky_light, 0.5f), block.sky_dark));
}

// Returns whether there may be a screen in it.
static bool draw_vista(InsideView *view, Props *props, const Scene *scene, const Target *picture) {
    const Vista *vista = &view->vista;
    begin_picture(props, scene, vista, picture);
    PanePass pass = pane_pass_begin(props->gpu, scene, vista, &view->pane_buffer);
    sightings_gather(&view->sightings, &pass, props);
    pane_figures_draw_models(&pass, props);
    pane_pass_clip(&pass, true);
    pane_figures_draw_bodies(&pass, props);
    bool has_screen = view->screens.first && wall_screens_draw(&view->screens, &pass);
    sightings_draw_solid(&view->sightings, &pass, props);
    cave_view_draw(&view->cave, &pass);
    pane_pass_clip(&pass, false);
    glDisable(GL_CULL_FACE);
    ground_draw(&view->ground, &pass);

    glDepthMask(GL_FALSE);
    // From above there is only haze to see, and a cave has a roof.
    if (vista->mount.distance == 0 && !view->cave.cave) {
        props_draw_sky(props);
    }
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    pane_figures_draw_bursts(&pass, props);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_CULL_FACE);
    pane_figures_draw_ghosts(&pass, props);
    pane_pass_clip(&pass, true);
    sightings_draw_glass(&view->sightings, &pass, props);
    pane_pass_clip(&pass, false);
    return has_screen;
}

static float aspect_of(const Target *target) {
    return (float)target->width / (float)target->height;
}

void inside_view_draw(InsideView *view, Props *props, const Scene *scene, const Target *picture) {
    WallScreens *screens = &view->screens;
    if (screens->watched &&
        scene->clock - screens->last_taken >= (double)props->quality.screen_seconds) {
        screens->last_taken = scene->clock;
        vista_of_screen(&view->vista, &view->atlas, scene, screens->first,
                        aspect_of(&screens->exposure));
        draw_vista(view, props, scene, &screens->exposure);
        target_copy(&screens->exposure, &screens->shown);
    }
    Mount mount = cave_view_push_camera(&view->cave, scene, mount_of_scene(scene));
    vista_of_scene(&view->vista, &view->atlas, scene, mount, aspect_of(picture));
    cave_view_update(&view->cave, props->gpu, scene, view->vista.unfolding.sight);
    screens->watched = draw_vista(view, props, scene, picture);
}
