// Turning and mirroring a grid, for a selection and for drawing symmetrically.
#pragma once

#include "document/unrolled.h"

// It first swaps x with y, and then flips. It starts as {0}, which changes nothing.
typedef struct {
    bool swaps;
    bool flips_x;
    bool flips_y;
} Transform;

static const Transform QUARTER_TURN = {.swaps = true, .flips_x = true};
static const Transform MIRROR_IMAGE = {.flips_x = true};

// `map` has the size of the grid before it is transformed.
Spot transform_spot(Transform transform, const Map *map, Spot spot);
// The end is `width` sides long.
PortalEnd transform_end(Transform transform, const Map *map, PortalEnd end, int width);
Portal transform_portal(Transform transform, const Map *map, Portal portal);

typedef enum {
    SYMMETRY_NONE,
    SYMMETRY_LEFT_RIGHT,
    SYMMETRY_TOP_BOTTOM,
    SYMMETRY_BOTH_WAYS,
    SYMMETRY_HALF_TURN,
    SYMMETRY_QUARTER_TURNS,
    SYMMETRY_COUNT
} Symmetry;

// The first changes nothing.
typedef struct {
    Transform items[4];
    int count;
} Transforms;

// Only a square has quarter turns, so any other map gets the half turn for them.
Transforms symmetry_transforms(Symmetry symmetry, const Map *map);
