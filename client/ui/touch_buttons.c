#include "ui/touch_buttons.h"

#include "base/numbers.h"

static const float LEAST_POINTS = 44;
static const float THUMB_SIZE = 80;
static const float LEAST_THUMB_SIZE = 62;
static const float GAP = 4;
// Four arrows make a diamond, which is flatter than a cross.
static const float DIAMOND_HEIGHT = 144;
static const float DIAMOND_BUTTON_SIZE = 64;

typedef struct {
    Canvas *canvas;
    Touch *touch;
    float window_units;
} Drawing;

float touch_least_size(const Canvas *canvas) {
    return LEAST_POINTS * fmaxf(canvas->least_scale / canvas->pixels_per_unit, 1);
}

static int count_labelled(const KeyButton *buttons, int most) {
    int count = 0;
    for (int i = 0; i < most; i++) {
        if (buttons[i].label) {
            count++;
        }
    }
    return count;
}

static int count_in_row(float width, float size) {
    return max_int((int)((width + GAP) / (size + GAP) + 0.01f), 1);
}

static float height_of_rows(int count, float width, float size) {
    int in_row = count_in_row(width, size);
    int rows = (count + in_row - 1) / in_row;
    return fmaxf((float)rows * (size + GAP) - GAP, 0);
}

// They shrink a little to share a row.
static float action_size(const TouchLayout *layout, float width) {
    int in_row = clamp_int(count_labelled(layout->large, MOST_LARGE_BUTTONS), 1,
                           count_in_row(width, LEAST_THUMB_SIZE));
    return fminf((width + GAP) / (float)in_row - GAP, THUMB_SIZE);
}

float touch_arrows_height(const TouchLayout *layout) {
    if (layout->arrows == 0) {
        return 0;
    }
    return layout->arrows == SIDE_COUNT ? DIAMOND_HEIGHT : THUMB_SIZE;
}

float touch_actions_height(const TouchLayout *layout, float width) {
    return height_of_rows(count_labelled(layout->large, MOST_LARGE_BUTTONS), width,
                          action_size(layout, width));
}

float touch_small_buttons_height(const Canvas *canvas, const TouchLayout *layout, float width) {
    return height_of_rows(count_labelled(layout->small, MOST_SMALL_BUTTONS), width,
                          touch_least_size(canvas));
}

float touch_small_buttons_width(const Canvas *canvas, int count) {
    return (float)count * (touch_least_size(canvas) + GAP) - GAP;
}

// Returns the colour for what goes on it.
static vec4s add_disc(const Drawing *drawing, Box box, SDL_Scancode key, bool is_on) {
    Touch *touch = drawing->touch;
    float size = fminf(box.width, box.height);
    bool held = is_on || touch_holds(touch, (int)key);
    touch->buttons[touch->button_count++] = (TouchButton){
        scale2(box_middle(box), drawing->window_units), size / 2 * drawing->window_units, key};
    canvas_swatch(drawing->canvas, box, held ? ACCENT : faded(PANEL, 0.85f));
    return held ? PANEL : INK;
}

static void add_button(const Drawing *drawing, Box box, KeyButton button, bool is_large) {
    TextStyle style = {.size = is_large ? 16 : 12, .align = ALIGN_CENTRE, .bold = is_large};
    style.colour = add_disc(drawing, box, button.key, button.is_on);
    canvas_label(drawing->canvas, box_inset(box, is_large ? 4 : 2, 0), style, "%s", button.label);
}

static void add_arrows(const Drawing *drawing, const TouchLayout *layout, Box place) {
    bool all_four = layout->arrows == SIDE_COUNT;
    float size = all_four ? DIAMOND_BUTTON_SIZE : THUMB_SIZE;
    place = cut_bottom(&place, touch_arrows_height(layout), 0);
    vec2s reach = v2((place.width - size) / 2, (place.height - size) / 2);
    for (int side = 0; side < SIDE_COUNT; side++) {
        if (!all_four && side != SIDE_EAST && side != SIDE_WEST) {
            continue;
        }
        vec2s way = side_vector(side);
        vec2s centre = add2(box_middle(place), times2(way, reach));
        vec4s colour =
            add_disc(drawing, (Box){centre.x - size / 2, centre.y - size / 2, size, size},
                     layout->directions[side], false);
        canvas_triangle(drawing->canvas, add2(centre, scale2(way, 12)), way, 20, 24, colour);
    }
}

// The first is nearest to the right thumb.
static void add_actions(const Drawing *drawing, const TouchLayout *layout, Box place) {
    float size = action_size(layout, place.width);
    Box row = {0};
    for (int i = 0; i < MOST_LARGE_BUTTONS; i++) {
        if (!layout->large[i].label) {
            continue;
        }
        if (row.width < size - 1) {
            row = cut_bottom(&place, size, GAP);
        }
        add_button(drawing, cut_right(&row, size, GAP), layout->large[i], true);
    }
}

static void add_small_buttons(const Drawing *drawing, const TouchLayout *layout, Box place) {
    float size = touch_least_size(drawing->canvas);
    Box row = {0};
    for (int i = 0; i < MOST_SMALL_BUTTONS; i++) {
        if (!layout->small[i].label) {
            continue;
        }
        if (row.width < size - 1) {
            row = cut_top(&place, size, GAP);
        }
        add_button(drawing, cut_left(&row, size, GAP), layout->small[i], false);
    }
}

void touch_buttons_draw(Canvas *canvas, Touch *touch, const TouchLayout *layout, TouchGroup group,
                        Box place, vec2s window) {
    Drawing drawing = {.canvas = canvas, .touch = touch, .window_units = window.x / canvas->width};
    memcpy(touch->swipe_keys, layout->directions, sizeof touch->swipe_keys);
    if (group == TOUCH_SMALL_BUTTONS) {
        add_small_buttons(&drawing, layout, place);
    } else if (group == TOUCH_ACTIONS) {
        add_actions(&drawing, layout, place);
    } else if (layout->arrows > 0 && place.height > 0) {
        add_arrows(&drawing, layout, place);
    }
}
