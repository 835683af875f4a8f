// This makes arenas of square rooms, of which five or three meet at every corner.
#pragma once

#include "space/map.h"

typedef enum { CURVED_HYPERBOLIC, CURVED_CUBE } CurvedKind;

// A `room_size` of 0 gives the stock arena's. The caller frees the map.
Map curved_map_generate(CurvedKind kind, int room_size);
