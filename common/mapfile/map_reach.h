// This warns of food, goals and spawns that are cut off.
#pragma once

#include "mapfile/map_text.h"

// Walls, gaps and the triggers that can be reached count. Doors and boxes do not.
void map_warn_of_unreachable(const char *file, const Space *space, MapWarnings *warnings);
