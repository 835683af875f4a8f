#include "render_support/hud_screens.h"

const HudScreen HUD_SCREENS[HUD_SCREEN_COUNT] = {
    {"a desktop", 1280, 720, 1, false},
    {"a desktop at 200%", 1280, 720, 2, false},
    {"half of a split screen", 639, 720, 1.6f, false},
    {"a small phone", 360, 640, 1, true},
    {"a phone", 390, 664, 1, true},
    {"a small phone held sideways", 640, 340, 1, true},
    {"a phone held sideways", 750, 340, 1, true},
};

const TouchLayout ROUND_BUTTONS = {.arrows = 2,
                                   .large = {{"Boost"}, {"Fire"}},
                                   .small = {{"Menu"}, {"View"}, {"Chat"}, {"World"}}};
const TouchLayout QUEST_BUTTONS = {
    .arrows = SIDE_COUNT,
    .large = {{"Undo"}, {"Pull"}, {"Other"}},
    .small = {{"Menu"}, {"View"}, {"Chat"}, {"Again"}, {"Flag"}, {"Hint"}}};

void fit_canvas_to(Canvas *canvas, const HudScreen *screen) {
    canvas->zoom = screen->zoom;
    canvas->least_scale = screen->is_touched ? 1 : 0;
    canvas_set_size(canvas, screen->width, screen->height);
}

bool boxes_overlap(Box first, Box second) {
    const float rounding = 0.01f;
    return fminf(first.x + first.width, second.x + second.width) - fmaxf(first.x, second.x) >
               rounding &&
           fminf(first.y + first.height, second.y + second.height) - fmaxf(first.y, second.y) >
               rounding;
}
