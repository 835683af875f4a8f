#include "render/renderer.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "render/view_block.h"

#include <stdlib.h>

Renderer *renderer_create(Gpu *gpu, const Scene *scene, Quality quality) {
    Renderer *renderer = alloc_zeroed(1, sizeof *renderer);
    props_init(&renderer->props, gpu, scene, quality);
    surface_view_init(&renderer->surface, &renderer->props, scene);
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
    props_free(&renderer->props);
    target_free(&renderer->picture);
    target_free(&renderer->resolved);
    free(renderer);
}

// The screen itself, if it has depth and the samples and pixels that the quality calls for.
static const Target *choose_picture(Renderer *renderer, const Target *screen) {
    int height = min_int(screen->height, renderer->props.quality.most_rows);
    int width = max_int(1, screen->width * height / screen->height);
    if (screen->depth && height == screen->height && renderer->props.quality.samples == 1) {
        return screen;
    }
    if (renderer->picture.width != width || renderer->picture.height != height) {
        target_free(&renderer->picture);
        target_free(&renderer->resolved);
        renderer->picture =
            target_deep(renderer->props.gpu, width, height, renderer->props.quality.samples);
        if (renderer->props.quality.samples > 1) {
            renderer->resolved = target_flat(renderer->props.gpu, UNIT_IMAGE, width, height);
        }
    }
    return &renderer->picture;
}

void renderer_draw(Renderer *renderer, const Scene *scene, const Target *screen) {
    Props *props = &renderer->props;
    const Target *picture = scene->view == VIEW_RETRO ? screen : choose_picture(renderer, screen);
    ViewBlock view = view_block_of(scene, picture->width, picture->height);
    view_block_bind(&view, props->gpu, &props->view_buffer);
    props_update(props, scene, (float)picture->width / (float)picture->height);
    if (scene->view == VIEW_RETRO) {
        retro_view_draw(&renderer->retro, props->gpu, scene, screen);
    } else if (scene->view == VIEW_SURFACE) {
        surface_view_draw(&renderer->surface, props, scene, picture);
    } else {
        inside_view_draw(&renderer->inside, props, scene, picture);
    }
    if (picture != screen && renderer->resolved.framebuffer) {
        target_copy(picture, &renderer->resolved);
        picture = &renderer->resolved;
    }
    if (picture != screen) {
        target_stretch(props->gpu, picture, screen);
    }
    target_bind(screen);
}
