// The small line drawings on the editor's buttons and handles.
#pragma once

#include "ui/canvas.h"

// The first are in the order of Tool.
typedef enum {
    ICON_BRUSH,
    ICON_LINE,
    ICON_RECTANGLE,
    ICON_FILL,
    ICON_PORTAL,
    ICON_SELECT,
    ICON_PICK,
    ICON_HAND,
    ICON_SCREEN,
    ICON_ARCH,
    ICON_SYMMETRY,
    ICON_MORE,
    ICON_BACK,
    ICON_SETTINGS,
    ICON_UNDO,
    ICON_REDO,
    ICON_FLAT,
    ICON_FOLDED,
    ICON_SEND,
    ICON_PLAY,
    ICON_STOP,
    ICON_COPY,
    ICON_TURN,
    ICON_MIRROR,
    ICON_NARROWER,
    ICON_WIDER,
    ICON_TALLER,
    ICON_DELETE,
    ICON_DONE,
    ICON_COUNT
} Icon;

// It fits a square that is `size` wide.
void icon_draw(Canvas *canvas, vec2s at, float size, Icon icon, vec4s colour);
