// A link, for a phone's camera.
#pragma once

#include "ui/canvas.h"

// It fills most of the square, with the margin that readers need.
void qr_code_draw(Canvas *canvas, vec2s corner, float size, const char *text);
