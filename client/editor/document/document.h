// A map that is being edited, with its history.
//
// An edit changes `map` directly. It is then either committed, which makes one step of the history,
// or cancelled. The map is always one that map_parse_unchecked could have read.
#pragma once

#include "space/space.h"

typedef struct {
    Cell cell;
    uint8_t tile;
} TileChange;

// A step holds what differs in the version on its other side, so undo and redo both swap with it.
typedef struct {
    // This is the whole of that version, or NULL if only tiles and the par differ.
    Map *map;
    TileChange *tiles;
    int tile_count;
    int par;
} HistoryStep;

// This owns all that it points to.
typedef struct {
    Map map;
    Map committed;
    HistoryStep *steps;
    int step_count;
    int step_capacity;
    // The steps before this one can be undone, and the rest redone.
    int position;
    // This counts the changes to `committed`.
    int revision;
    // This is what the latest commit was given, until an undo or a redo.
    int group;
    Space *links;
} Document;

// This takes over the map.
Document document_of(Map *map);
void document_free(Document *document);

// Returns whether anything had changed. A change to a quest's puzzle clears its par.
bool document_commit(Document *document);
// Commits in a row with the same group, which is not 0, make one step. It is for typing.
bool document_commit_in_group(Document *document, int group);
// This commits another map in its place, par and all, and takes it over.
void document_replace(Document *document, Map *map);
void document_cancel(Document *document);
// The par follows from the latest step, so it joins that.
void document_set_par(Document *document, int par);

// Both cancel any edit first, and return whether there was a step.
bool document_undo(Document *document);
bool document_redo(Document *document);

// The links are those of `map`, but the space's own tiles and settings may be out of date.
const Space *document_links(Document *document);
