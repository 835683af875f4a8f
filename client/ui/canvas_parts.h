// What the canvas's shapes and its text share.
#pragma once

#include "ui/canvas.h"

// Tells any observer of the mark.
void canvas_report(const Canvas *canvas, Mark mark);
// Returns false for a box that is out of sight, or while the canvas only measures.
bool canvas_can_show(const Canvas *canvas, Box box);
