// The .map format, as docs/maps.md describes it.
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "space/map.h"

enum { MAP_FORMAT_VERSION = 2, MAP_MOST_BYTES = 4 << 20, MAP_MOST_WARNINGS = 8 };

typedef struct {
    Error warnings[MAP_MOST_WARNINGS];
    int count;
} MapWarnings;

// Errors and warnings read "FILE:LINE: cause". `warnings` may be NULL. On failure `map` is empty.
bool map_parse(const char *file, const void *text, size_t size, Map *map, MapWarnings *warnings,
               Error *error);

// Appends the one canonical text of the map. Servers send it to clients.
void map_write(const Map *map, Bytes *text);
