// A small flat picture of a snake, for the podium and for choosing a skin.
#pragma once

#include "ui/canvas.h"

// The box is about three and a half times as wide as it is tall.
void portrait_draw(Canvas *canvas, Box box, vec4s colour, int pattern);
