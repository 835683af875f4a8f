#include "retro/retro_view.h"

#include "base/numbers.h"

void retro_view_init(RetroView *view, Gpu *gpu) {
    view->picture = target_flat(gpu, UNIT_IMAGE, RETRO_SIZE, RETRO_SIZE);
}

void retro_view_free(RetroView *view) {
    retro_free(&view->retro);
    target_free(&view->picture);
}

void retro_view_draw(RetroView *view, Gpu *gpu, const Scene *scene, const Target *screen) {
    retro_draw(&view->retro, scene);
    uint32_t colours[RETRO_SIZE][RETRO_SIZE];
    for (int row = 0; row < RETRO_SIZE; row++) {
        for (int x = 0; x < RETRO_SIZE; x++) {
            colours[RETRO_SIZE - 1 - row][x] = RETRO_PALETTE[view->retro.pixels[row][x]];
        }
    }
    gpu_bind_texture(UNIT_IMAGE, view->picture.texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, RETRO_SIZE, RETRO_SIZE, GL_BGRA,
                    GL_UNSIGNED_INT_8_8_8_8_REV, colours);
    gpu->uploaded_bytes += (int64_t)sizeof colours;
    // A whole number of pixels for each, or the dither would shimmer.
    int room = min_int(screen->width, screen->height);
    int size = room < RETRO_SIZE ? room : room / RETRO_SIZE * RETRO_SIZE;
    int left = (screen->width - size) / 2;
    int bottom = (screen->height - size) / 2;
    target_begin(screen, v3(0.0006f, 0.0005f, 0.002f));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, view->picture.framebuffer);
    glBlitFramebuffer(0, 0, RETRO_SIZE, RETRO_SIZE, left, bottom, left + size, bottom + size,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}
