// Finding what a map's author has put out of reach.
#pragma once

#include "mapfile/map_text.h"
#include "space/space.h"

// Walls, gaps and the triggers that can be reached count. Doors and boxes do not.
void warn_of_unreachable(const char *file, const Space *space, MapWarnings *warnings);
