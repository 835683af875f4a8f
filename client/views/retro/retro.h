// The retro view: one ray for each column of a small picture in four colours.
#pragma once

#include "retro/column.h"

// Starts as {0}, and is for one scene.
typedef struct {
    // Rows from the top.
    uint8_t pixels[RETRO_SIZE][RETRO_SIZE];
    Balls balls;
} Retro;

void retro_draw(Retro *retro, const Scene *scene);
void retro_free(Retro *retro);
