// The caption that says which fold the player holds, and what firing it now would do.
#pragma once

#include "scene/scene.h"
#include "ui/canvas.h"

// It stands on `bottom`. `key` is what fires it.
void held_fold_draw(Canvas *canvas, const Scene *scene, float bottom, const char *key);
