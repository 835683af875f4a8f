// The screens that the HUD has to fit, and the most buttons that it has on them.
#pragma once

#include "ui/hud_layout.h"

typedef struct {
    const char *name;
    int width;
    int height;
    float zoom;
    bool is_touched;
} HudScreen;

enum { HUD_SCREEN_COUNT = 7 };
extern const HudScreen HUD_SCREENS[HUD_SCREEN_COUNT];
extern const TouchLayout ROUND_BUTTONS;
extern const TouchLayout QUEST_BUTTONS;

void fit_canvas_to(Canvas *canvas, const HudScreen *screen);
bool boxes_overlap(Box first, Box second);
