#include "views/renderer.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "render/view_block.h"

#include <stdlib.h>

Renderer *renderer_create(Gpu *gpu, const Scene *scene, Quality quality) {
    Renderer *renderer = alloc_zeroed(1, sizeof *renderer);
    scene_resources_init(&renderer->resources, gpu, scene, quality);
    surface_view_init(&renderer->surface, &renderer->resources, scene);
    inside_view_init(&renderer->inside, gpu, scene);
    retro_view_init(&renderer->retro, gpu);
    return renderer;
}

void renderer_destroy(Renderer *renderer) {
    if (!renderer) {
        return;
    }
    retro_view_free(&renderer->retro);
    inside_view_free(&renderer->inside);
    surface_view_free(&renderer->surface);
    scene_resources_free(&renderer->resources);
    target_free(&renderer->picture);
    target_free(&renderer->resolved);
    target_free(&renderer->cell_numbers);
    free(renderer);
}

// Returns the screen itself, if it has depth and the samples and pixels that the quality calls for.
static const Target *choose_picture(Renderer *renderer, const Target *screen) {
    int height = min_int(screen->height, renderer->resources.quality.most_rows);
    int width = max_int(1, screen->width * height / screen->height);
    if (screen->depth && height == screen->height && renderer->resources.quality.samples == 1) {
        return screen;
    }
    if (renderer->picture.width != width || renderer->picture.height != height) {
        target_free(&renderer->picture);
        target_free(&renderer->resolved);
        renderer->picture = target_deep(width, height, renderer->resources.quality.samples);
        if (renderer->resources.quality.samples > 1) {
            renderer->resolved = target_flat(renderer->resources.gpu, UNIT_IMAGE, width, height);
        }
    }
    return &renderer->picture;
}

void renderer_draw(Renderer *renderer, const Scene *scene, const Target *screen) {
    SceneResources *resources = &renderer->resources;
    const Target *picture = scene->view == VIEW_RETRO ? screen : choose_picture(renderer, screen);
    ViewBlock view = view_block_of(scene, picture->width, picture->height);
    view_block_bind(&view, resources->gpu, &resources->view_buffer);
    scene_resources_update(resources, scene, (float)picture->width / (float)picture->height);
    if (scene->view == VIEW_RETRO) {
        retro_view_draw(&renderer->retro, resources->gpu, scene, screen);
    } else if (scene->view == VIEW_SURFACE) {
        surface_view_draw(&renderer->surface, resources, scene, picture);
    } else {
        inside_view_draw(&renderer->inside, resources, scene, picture);
    }
    if (picture != screen && renderer->resolved.framebuffer) {
        target_copy(picture, &renderer->resolved);
        picture = &renderer->resolved;
    }
    if (picture != screen) {
        target_stretch(resources->gpu, picture, screen);
    }
    target_bind(screen);
}

void renderer_measure_sight(Renderer *renderer, const Scene *scene, const Target *screen,
                            SightCounts *counts) {
    if (scene->view != VIEW_SURFACE || scene->followed == SNAKE_NONE ||
        !scene->poses[scene->followed].alive) {
        return;
    }
    if (!gpu_prepare(renderer->resources.gpu, CELL_NUMBERS)) {
        return;
    }
    const Target *drawn = choose_picture(renderer, screen);
    Target *numbers = &renderer->cell_numbers;
    if (numbers->width != drawn->width || numbers->height != drawn->height) {
        target_free(numbers);
        *numbers = target_deep(drawn->width, drawn->height, 1);
    }
    uint8_t *colours = target_read(renderer->resolved.framebuffer ? &renderer->resolved : drawn);
    surface_view_draw_cell_numbers(&renderer->surface, &renderer->resources, scene, numbers);
    uint8_t *cells = target_read(numbers);
    sight_count(counts, scene, sight_measure(scene, numbers, cells));
    contrast_count(counts->contrast, scene,
                   (FramePixels){.colours = colours,
                                 .numbers = cells,
                                 .width = numbers->width,
                                 .height = numbers->height});
    free(colours);
    free(cells);
    target_bind(screen);
}
