// The card that names the rival which the player is warned of. It is edged in red, as the rival is.
#pragma once

#include "ui/canvas.h"

vec2s warning_card_size(Canvas *canvas, const char *name);
// Returns the place inside the card from which a point towards `tip` starts.
vec2s warning_card_base(Box card, vec2s tip);
// The point is drawn first, so that the card covers its base.
void warning_card_draw_point(Canvas *canvas, Box card, vec2s tip, float strength);
void warning_card_draw(Canvas *canvas, Box card, const char *name, float strength);
