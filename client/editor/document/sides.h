// Adding and removing what stands along the sides of cells: portals, screens and arches.
#pragma once

#include "document/symmetry.h"

// Returns the side that is nearest to the point, of the nearest cell. A side of a wall is given as
// the side of the floor that faces it, since that is where a snake would meet it.
PortalEnd side_nearest(const Map *map, vec2s point);
// Returns the point that is so many cells along an end from its north or west corner.
vec2s end_point(PortalEnd end, float along);
// Returns how far the point is from an end that is this wide.
float end_distance(PortalEnd end, int width, vec2s point);
// Returns the end, moved along itself if it would not fit on the map with that width.
PortalEnd end_kept_on_map(const Map *map, PortalEnd end, int width);

// Both return false, and add nothing, if it would leave the map, share a side with another of its
// kind, or be one too many. They also add those of its images that fit.
bool portal_add(Map *map, Symmetry symmetry, Portal portal);
bool fixture_add(Map *map, Symmetry symmetry, Fixture fixture);
// Both remove its images too.
void portal_remove(Map *map, Symmetry symmetry, int index);
void fixture_remove(Map *map, Symmetry symmetry, int index);
// The portal keeps its index, or else the last if some before it have gone. This returns that, or
// -1 with the map unchanged if the new portal does not fit.
int portal_replace(Map *map, Symmetry symmetry, int index, Portal portal);
