// A block is a piece of a map, as a small Map of its own. It has the tiles, and the portals and
// scenery that are wholly on it.
#pragma once

#include "document/symmetry.h"

// Each returns a new map, for the caller to free. The area may lie across seams.
Map block_copy(const Map *map, Area area);
Map block_transformed(const Map *block, Transform transform);
// This has all the map's settings too. `corner` is where its top left cell goes. The rest is floor.
Map map_resized(const Map *map, int width, int height, Spot corner);

bool area_holds_end(Area area, PortalEnd end, int width);
// This leaves floor, and removes what block_copy would take.
void block_clear(Map *map, Area area);
// Portals and scenery that do not fit there are left out.
void block_paste(Map *map, const Map *block, Spot corner);
