// Decides whether a map from a room's host is light enough for the server to play, and for every
// guest's game to draw. docs/security.md lists the limits.
#pragma once

#include "maps/loaded_map.h"
#include "protocol/notice.h"

// This is the quick part, which a game can ask before it sends the map.
bool host_map_check_limits(const Map *map, Notice *refusal);
// This is all of it. It can be slow, and may run on any thread. The map must have room for that
// many snakes. The caller holds the result, which is NULL after a refusal.
LoadedMap *host_map_load(const Bytes *text, int snakes, Notice *refusal);
