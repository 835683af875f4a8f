// Puts the retro picture on the screen.
#pragma once

#include "render/target.h"
#include "retro/retro.h"

typedef struct {
    Retro retro;
    Target picture;
} RetroView;

void retro_view_init(RetroView *view, Gpu *gpu);
void retro_view_free(RetroView *view);
void retro_view_draw(RetroView *view, Gpu *gpu, const Scene *scene, const Target *screen);
