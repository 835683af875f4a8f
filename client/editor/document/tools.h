// What each tool does to a document, as a pointer is pressed, dragged and released over the
// unrolled map. It knows nothing of the mouse, finger or keys behind that.
#pragma once

#include "document/document.h"
#include "document/paint.h"
#include "document/portal_tool.h"
#include "document/selection.h"

typedef enum {
    TOOL_BRUSH,
    TOOL_LINE,
    TOOL_RECTANGLE,
    TOOL_FILL,
    TOOL_PORTAL,
    TOOL_SELECT,
    TOOL_PICK,
    // This moves the view, which is not done here.
    TOOL_HAND,
    TOOL_SCREEN,
    TOOL_ARCH,
    TOOL_COUNT
} Tool;

static inline bool tool_works_on_sides(Tool tool) {
    return tool == TOOL_PORTAL || tool == TOOL_SCREEN || tool == TOOL_ARCH;
}

typedef enum {
    DRAG_NONE,
    DRAG_STROKE,
    DRAG_PIECE,
    DRAG_LINE,
    DRAG_RECTANGLE,
    DRAG_FILL,
    DRAG_PICK,
    DRAG_SELECTING,
    DRAG_SELECTION,
    DRAG_PORTAL,
    DRAG_FIXTURE
} Drag;

// This borrows the document, and owns the rest. It starts as tools_for gives it.
typedef struct {
    Document *document;
    Tool tool;
    Tile tile;
    Symmetry symmetry;
    Selection selection;
    Map clipboard;
    PortalTool portals;

    // The rest is for the drag that is under way.
    Drag drag;
    vec2s from;
    bool has_left_first_cell;
    bool erases;
    Pen pen;
    Area area_at_start;
} Tools;

Tools tools_for(Document *document);
void tools_free(Tools *tools);

void tools_choose(Tools *tools, Tool tool);
// This goes to the brush, unless the tool already puts down tiles.
void tools_choose_tile(Tools *tools, Tile tile);
// Call it before the document is changed in any other way. It ends the drag and any selection.
void tools_let_go(Tools *tools);

typedef struct {
    vec2s point;
    // A handle is hit from this many cells away.
    float reach;
    // It puts down floor, whatever the tile is.
    bool erases;
} ToolPress;

// Returns false if there is nothing for the tool to do there, as beside the map.
bool tools_press(Tools *tools, ToolPress press);
// These three do nothing unless a drag is under way.
void tools_drag(Tools *tools, vec2s point);
void tools_release(Tools *tools);
void tools_cancel(Tools *tools);
// The pointer has leapt to another part of the surface. A stroke starts again from that point of
// the map, and returns true.
bool tools_restart_stroke(Tools *tools, vec2s point);

// These act on the selected area or portal, and do nothing if they do not apply.
typedef enum {
    EDIT_DUPLICATE,
    EDIT_TURN,
    EDIT_MIRROR,
    EDIT_NARROW,
    EDIT_WIDEN,
    EDIT_DELETE,
    EDIT_COPY,
    EDIT_CUT,
    EDIT_SELECT_ALL,
    EDIT_UNDO,
    EDIT_REDO,
    EDIT_COUNT
} Edit;

void tools_edit(Tools *tools, Edit edit);
void tools_paste(Tools *tools, Spot corner);
