// Getting the world's shaders ready, a little in each frame, so that the window keeps answering.
// Some drivers do most of the work only when a shader is first drawn with, so each is also tried on
// a small picture of a match, in every view.
#pragma once

#include "menu/backdrop.h"

// Starts as {{match_view_of(context)}}, and stays at one address.
typedef struct {
    Backdrop match;
    Target picture;
} WarmUp;

// Call it until the Gpu's `world_is_ready`.
void warm_up_step(WarmUp *warm_up);
void warm_up_free(WarmUp *warm_up);
