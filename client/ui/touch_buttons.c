#include "ui/touch_buttons.h"

static const float THUMB_RADIUS = 42;
static const float SMALL_RADIUS = 24;
// The middle of the thumbs' buttons is this far above the foot.
static const float THUMB_RISE = 76;

typedef struct {
    Canvas *canvas;
    Touch *touch;
    float window_units;
} Drawing;

float touch_buttons_height(const Canvas *canvas) {
    return canvas_is_narrow(canvas) ? 196 : 124;
}

float touch_buttons_side_margin(const Canvas *canvas) {
    return canvas->foot > 0 && !canvas_is_narrow(canvas) ? 220 / canvas->width : 0;
}

static void add_button(const Drawing *drawing, vec2s centre, float radius, KeyButton button) {
    Touch *touch = drawing->touch;
    if (!button.label) {
        return;
    }
    touch->buttons[touch->button_count++] = (TouchButton){
        scale2(centre, drawing->window_units), radius * drawing->window_units, button.key};
    canvas_disc(drawing->canvas, centre, radius, faded(INK, 0.3f));
    canvas_disc(drawing->canvas, centre, radius - 2,
                touch_holds(touch, (int)button.key) ? faded(GOLD, 0.7f) : faded(PANEL, 0.8f));
    canvas_text(drawing->canvas, centre,
                (TextStyle){.size = radius > 30 ? 16 : 12,
                            .colour = INK,
                            .align = ALIGN_CENTRE,
                            .bold = radius > 30},
                "%s", button.label);
}

static void add_arrows(const Drawing *drawing, const TouchLayout *layout, vec2s middle) {
    bool all_four = layout->arrows == SIDE_COUNT;
    if (layout->arrows == 0) {
        return;
    }
    for (int side = 0; side < SIDE_COUNT; side++) {
        if (!all_four && side != SIDE_EAST && side != SIDE_WEST) {
            continue;
        }
        vec2s way = side_vector(side);
        vec2s centre = add2(middle, all_four ? times2(way, v2(58, 40)) : scale2(way, 46));
        add_button(drawing, centre, all_four ? 32 : THUMB_RADIUS,
                   (KeyButton){"", layout->directions[side]});
        canvas_arrow(drawing->canvas, add2(centre, scale2(way, 8)), way, 19, INK);
    }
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

void touch_buttons_draw(Canvas *canvas, Touch *touch, const TouchLayout *layout, vec2s window) {
    Drawing drawing = {.canvas = canvas, .touch = touch, .window_units = window.x / canvas->width};
    bool narrow = canvas_is_narrow(canvas);
    // Sideways, a phone's camera and round corners take some of the edges.
    float margin = narrow ? 12 : 36;
    float y = canvas->height - THUMB_RISE;
    memcpy(touch->swipe_keys, layout->directions, sizeof touch->swipe_keys);
    touch->button_count = 0;
    add_arrows(&drawing, layout, v2(margin + 90, y));
    float radius = count_labelled(layout->large, MOST_LARGE_BUTTONS) > 2 ? 33 : THUMB_RADIUS;
    for (int i = 0; i < MOST_LARGE_BUTTONS; i++) {
        add_button(&drawing, v2(canvas->width - margin - radius - (2 * radius + 6) * (float)i, y),
                   radius, layout->large[i]);
    }
    float pitch = 2 * SMALL_RADIUS + 8;
    int count = count_labelled(layout->small, MOST_SMALL_BUTTONS);
    vec2s at = narrow ? v2(canvas->width - margin - SMALL_RADIUS, y - 94)
                      : v2((canvas->width + pitch * (float)(count - 1)) / 2, canvas->height - 34);
    for (int i = 0; i < MOST_SMALL_BUTTONS; i++) {
        if (layout->small[i].label) {
            add_button(&drawing, at, SMALL_RADIUS, layout->small[i]);
            at.x -= pitch;
        }
    }
}
