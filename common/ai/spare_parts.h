// A part of a quest is spare if the quest has the same par without it.
#pragma once

#include "space/map.h"

#include <stddef.h>

typedef enum {
    PART_FOOD,
    PART_BOX,
    PART_TRIGGER,
    PART_PORTAL,
    // Without these, the quest has no cutting, only plain food, or starts as a plane.
    PART_CUTTING,
    PART_HANDS,
    PART_SURFACE,
} PartKind;

typedef struct {
    PartKind kind;
    // This is a portal's first cell, and CELL_NONE for a part that has no place.
    Cell cell;
    // The solver gave up on the quest without it.
    bool is_in_doubt;
} SparePart;

// The caller frees `parts`.
typedef struct {
    SparePart *parts;
    int count;
    int capacity;
} SpareParts;

// This solves the quest once for each of its parts.
SpareParts spare_parts_find(const Map *map, int par, size_t most_bytes);
