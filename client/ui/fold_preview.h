// In a quest, what each fold within reach would join: the map, with the copies of it that its
// edges would lead into.
#pragma once

#include "scene/scene.h"
#include "ui/canvas.h"

// They are stacked upwards from the minimap's panel. `picture` is the minimap's.
void fold_previews_draw(Canvas *canvas, const Scene *scene, GLuint picture, Box minimap);
