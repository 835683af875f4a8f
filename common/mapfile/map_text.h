// This reads and writes the .map format, as docs/maps.md describes it.
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "space/map.h"
#include "system/text.h"

enum { MAP_FORMAT_VERSION = 3, MAP_MOST_BYTES = 4 << 20, MAP_MOST_WARNINGS = 8 };

typedef struct {
    Text warnings[MAP_MOST_WARNINGS];
    int count;
} MapWarnings;

// Errors and warnings read "FILE:LINE: cause". `warnings` may be NULL. On failure `map` is empty.
bool map_parse(const char *file, const void *text, size_t size, Map *map, MapWarnings *warnings,
               Error *error);

// This appends the map as a file of version 2, or of a later one if it needs that.
void map_write(const Map *map, Bytes *text);
// This appends the text that identifies the map, which a server sends to its clients. Its hash is
// stored, in the ids of custom quests and the names of kept maps, so it must never change for a
// map.
void map_write_canonical(const Map *map, Bytes *text);
