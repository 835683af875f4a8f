// The folded shape with the sheet's picture on it, which can be turned, zoomed and pointed at.
#pragma once

#include "render/mesh.h"
#include "render/target.h"
#include "scene/fold_diagram.h"
#include "ui/canvas.h"

// This starts as {0}.
typedef struct {
    // The shape was made for these.
    Topology topology;
    float aspect;
    FoldDiagram diagram;
    mat4s turn;
    float zoom;
    // This is where the shape's middle is, in half widths of the pane from the pane's middle.
    vec2s offset;

    // The rest are OpenGL's.
    Mesh mesh;
    // The caller draws the map into this, and shape_view_draw makes the picture from it.
    Target sheet;
    Target samples;
    Target picture;
    bool picture_is_current;
} ShapeView;

void shape_view_free(ShapeView *view);
// Call it when the graphics have been lost. It keeps the way that the shape is turned.
void shape_view_forget_graphics(ShapeView *view);
// Call it before the rest. A new shape is shown from its usual side.
void shape_view_set_shape(ShapeView *view, Topology topology, float aspect);
void shape_view_reset(ShapeView *view);

// These take places and distances on the canvas, where the view fills `pane`.
void shape_view_turn(ShapeView *view, Box pane, vec2s drag);
void shape_view_zoom(ShapeView *view, Box pane, vec2s about, float factor);
// This finds the nearest point of the surface there, as shares of the map's width and height.
bool shape_view_pick(const ShapeView *view, Box pane, vec2s at, vec2s *share);

// This binds the sheet's target, at that size.
void shape_view_begin_sheet(ShapeView *view, Gpu *gpu, int width, int height);
// This draws the picture if it is out of date, and leaves another target bound.
void shape_view_render(ShapeView *view, Gpu *gpu, int width, int height, vec4s background);
