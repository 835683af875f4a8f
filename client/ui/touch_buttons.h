// The buttons for thumbs. The left one steers, the right one acts, and the rest are small.
#pragma once

#include "platform/touch.h"
#include "ui/canvas.h"

enum { MOST_LARGE_BUTTONS = 3, MOST_SMALL_BUTTONS = 6 };

// One without a label is left out.
typedef struct {
    const char *label;
    SDL_Scancode key;
    // A button that switches something on looks held for as long as that is on.
    bool is_on;
} KeyButton;

typedef struct {
    // In the order of Side.
    SDL_Scancode directions[SIDE_COUNT];
    // 0, 2 for left and right, or 4.
    int arrows;
    KeyButton large[MOST_LARGE_BUTTONS];
    KeyButton small[MOST_SMALL_BUTTONS];
} TouchLayout;

enum { TOUCH_ARROWS_WIDTH = 180 };

// This is the size, in the canvas's units, of the smallest thing that a finger can be sure to hit.
float touch_least_size(const Canvas *canvas);

// These give the room that each group needs, which is 0 if it has no buttons.
float touch_arrows_height(const TouchLayout *layout);
float touch_actions_height(const TouchLayout *layout, float width);
float touch_small_buttons_height(const Canvas *canvas, const TouchLayout *layout, float width);
float touch_small_buttons_width(const Canvas *canvas, int count);

typedef enum { TOUCH_ARROWS, TOUCH_ACTIONS, TOUCH_SMALL_BUTTONS, TOUCH_GROUP_COUNT } TouchGroup;

// Draws one group, and adds its buttons to those of `touch`.
void touch_buttons_draw(Canvas *canvas, Touch *touch, const TouchLayout *layout, TouchGroup group,
                        Box place, vec2s window);
