// Getting the world's shaders ready, a little in each frame, so that the window keeps answering.
// Some drivers do most of the work only when a shader is first drawn with, so each is also tried on
// a small picture of a match. A picture that needs one sooner compiles it itself.
#pragma once

#include "menu/backdrop.h"

// Starts as {{match_view_of(context)}}, and stays at one address.
typedef struct {
    Backdrop match;
    Target picture;
    int trials_done;
} WarmUp;

// This clears the context's `is_warming_up` once the slowest shaders of a first picture are ready,
// and does nothing once all are.
void warm_up_step(WarmUp *warm_up);
bool warm_up_is_done(const WarmUp *warm_up);
// This is for when the graphics have been lost.
void warm_up_restart(WarmUp *warm_up);
void warm_up_free(WarmUp *warm_up);
