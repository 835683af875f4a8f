// This makes a map into the few bytes that a link holds, and back. Links are kept for ever, so what
// these bytes mean must never change.
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "space/map.h"

// `packed` starts empty.
void map_pack(const Map *map, Bytes *packed);
// The map is checked as a file is. The error is for a player who has opened a link.
bool map_unpack(Payload packed, Map *map, Error *error);
