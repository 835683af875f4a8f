// All that the editor's pages share.
#pragma once

#include "document/tools.h"
#include "editor/checker.h"
#include "editor/shape_view.h"
#include "editor/solution_player.h"

typedef enum { PANES_THAT_FIT, PANES_FLAT, PANES_FOLDED, PANES_BOTH } Panes;

// The part of the window that shows the map.
typedef struct {
    Panes choice;
    // A pane that is not shown has no width.
    Box flat;
    Box folded;
    // The flat sheet is this many times the size that fits, with this share of it in the middle.
    float zoom;
    vec2s middle;
    ShapeView shape;
    // The picture on the shape shows the editor as it now is.
    bool sheet_is_current;
    int graphics_resets;
} Stage;

// This is where the mouse, a finger or the keys last pointed.
typedef struct {
    bool is_shown;
    // It may be beside the map.
    vec2s point;
    // The keys last moved it this way.
    Side heading;
} Cursor;

typedef enum { GESTURE_NONE, GESTURE_TOOL, GESTURE_VIEW } Gesture;

typedef struct {
    bool is_down;
    SDL_FingerID id;
    vec2s at;
} Contact;

enum { MOST_WAITING_EVENTS = 256 };

typedef struct {
    Gesture gesture;
    bool is_on_shape;
    // The mouse is the first.
    Contact contacts[2];
    // This is the point of the unrolled map that a drag has reached.
    vec2s reached;
    // These came after a press that the form has yet to act on.
    SDL_Event waiting[MOST_WAITING_EVENTS];
    int waiting_count;
} Pointers;

// This stays at one address.
typedef struct {
    Context *context;
    Document document;
    Tools tools;
    MapFile file;
    Checker checker;
    // This is NULL unless the solution is being played.
    SolutionPlayer *solution;
    Stage stage;
    Cursor cursor;
    Pointers pointers;
    // Another page is over the editor, and may hold what has been typed for this map.
    bool is_covered;
} Editor;

// This takes over `copy`. If the document then has no tiles, the caller must start a map.
Editor *editor_create(Context *context, const char *path, Bytes *copy, Error *error);
void editor_destroy(Editor *editor);
// This takes over the map.
void editor_start_over(Editor *editor, Map *map);

// Returns whether the picture may change by itself.
bool editor_update(Editor *editor, Nanos now);
// Call it after anything that the sheet may show. It also begins to save.
void editor_note_change(Editor *editor);
void editor_stop_solution(Editor *editor);

// This is the surface that is shown, which a solution may have folded.
Topology editor_topology(const Editor *editor);
