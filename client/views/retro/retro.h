// The retro view: one ray for each column of a small picture in four colours.
#pragma once

#include "retro/balls.h"

enum { RETRO_SIZE = 160, RETRO_HORIZON = 62, RETRO_LIFETIME_CELLS = 26 };

// From darkest to lightest.
typedef enum { RETRO_NIGHT, RETRO_SHADE, RETRO_STONE, RETRO_LIGHT, RETRO_COLOURS } RetroColour;
// 0xRRGGBB.
extern const unsigned RETRO_PALETTE[RETRO_COLOURS];

// Starts as {0}, and is for one scene.
typedef struct {
    // Rows from the top.
    uint8_t pixels[RETRO_SIZE][RETRO_SIZE];
    Balls balls;
} Retro;

void retro_draw(Retro *retro, const Scene *scene);
void retro_free(Retro *retro);
