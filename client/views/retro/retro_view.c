#include "retro/retro_view.h"

#include "base/numbers.h"

#include <string.h>

static const uint8_t PALETTE[RETRO_COLOURS][4] = {{0x12, 0x10, 0x2A, 0xFF},
                                                  {0x34, 0x38, 0x6E, 0xFF},
                                                  {0xD9, 0x68, 0x6A, 0xFF},
                                                  {0xFF, 0xF2, 0xC8, 0xFF}};

void retro_view_init(RetroView *view, Gpu *gpu) {
    view->picture = target_flat(gpu, UNIT_IMAGE, RETRO_SIZE, RETRO_SIZE);
}

void retro_view_free(RetroView *view) {
    retro_free(&view->retro);
    target_free(&view->picture);
}

void retro_view_draw(RetroView *view, Gpu *gpu, const Scene *scene, const Target *screen) {
    retro_draw(&view->retro, scene);
    uint8_t colours[RETRO_SIZE][RETRO_SIZE][4];
    for (int row = 0; row < RETRO_SIZE; row++) {
        for (int x = 0; x < RETRO_SIZE; x++) {
            memcpy(colours[RETRO_SIZE - 1 - row][x], PALETTE[view->retro.pixels[row][x]], 4);
        }
    }
    gpu_bind_texture(UNIT_IMAGE, view->picture.texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, RETRO_SIZE, RETRO_SIZE, GL_RGBA, GL_UNSIGNED_BYTE,
                    colours);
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
