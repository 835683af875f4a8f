// A selected area, which floats over the map: what it covers comes back when it moves on.
#pragma once

#include "document/block.h"

// This is a portal that has only one of its ends in the area.
typedef struct {
    Portal as_found;
    int which;
    // This is where that end is on the block, which may have been mirrored since.
    PortalEnd end;
    bool is_mirrored;
} PartlySelectedPortal;

// This starts as {0}, which selects nothing. It owns all that it points to.
typedef struct {
    Area area;
    // These have no tiles until the area is first lifted.
    Map block;
    Map underneath;
    PartlySelectedPortal *halves;
    int half_count;
} Selection;

void selection_drop(Selection *selection);

static inline bool selection_exists(const Selection *selection) {
    return selection->area.width > 0;
}

// If the cell is selected, this gives the spot of the area that lies on it.
bool selection_find(const Selection *selection, const Map *map, Cell cell, Spot *spot);

// All of these change the map, which nothing else may have changed since the area was selected.
void selection_move(Selection *selection, Map *map, Spot corner);
void selection_transform(Selection *selection, Map *map, Transform transform);
// This leaves a copy behind, and moves beside it.
void selection_duplicate(Selection *selection, Map *map);
void selection_delete(Selection *selection, Map *map);
// This selects a copy of the block, in place of any other selection.
void selection_paste(Selection *selection, Map *map, const Map *block, Spot corner);
// Returns a block, for the caller to free.
Map selection_copy(const Selection *selection, const Map *map);
