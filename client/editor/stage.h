// The stage shows the flat sheet, the folded shape, or both.
#pragma once

#include "editor/sheet.h"

// This divides the box between the panes.
void stage_place(Editor *editor, Box box);
// This goes on to the next choice of panes that there is room for.
void stage_change_panes(Editor *editor);
// It fills the target. The tools' marks are left out while a page is over the editor.
void stage_draw(Editor *editor, const Target *target, bool shows_tool);

SheetFrame stage_flat_frame(const Editor *editor);
// These move the folded shape, or else the flat sheet, by distances on the canvas.
void stage_move(Editor *editor, bool is_shape, vec2s drag);
void stage_zoom(Editor *editor, bool is_shape, vec2s about, float factor);
void stage_reset_view(Editor *editor);
// This moves the flat sheet just enough to have the point in sight.
void stage_reveal(Editor *editor, vec2s point);
