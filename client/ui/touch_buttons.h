// The buttons for thumbs. The left one steers, the right one acts, and the rest are small.
#pragma once

#include "platform/touch.h"
#include "ui/canvas.h"

enum { MOST_LARGE_BUTTONS = 3, MOST_SMALL_BUTTONS = 6 };

// One without a label is left out.
typedef struct {
    const char *label;
    SDL_Scancode key;
} KeyButton;

typedef struct {
    // In the order of Side.
    SDL_Scancode directions[SIDE_COUNT];
    // 0, 2 for left and right, or 4.
    int arrows;
    KeyButton large[MOST_LARGE_BUTTONS];
    KeyButton small[MOST_SMALL_BUTTONS];
} TouchLayout;

// How much of the canvas they take, from its foot.
float touch_buttons_height(const Canvas *canvas);
// The share of its width that they take at each side, or 0 unless it is touched and held sideways.
float touch_buttons_side_margin(const Canvas *canvas);
// Also tells `touch` where they are.
void touch_buttons_draw(Canvas *canvas, Touch *touch, const TouchLayout *layout, vec2s window);
