// The maps that a new one starts from. Each can be played as it is.
#pragma once

#include "space/map.h"

typedef enum { NEW_QUEST, NEW_ARENA, NEW_CAVE, NEW_CUBE, NEW_HYPERBOLIC, NEW_MAP_KINDS } NewMapKind;

// The last two kinds are always flat planes. The caller frees the map.
Map new_map(NewMapKind kind, Topology topology);
bool map_has_new_maps_name(const Map *map);
