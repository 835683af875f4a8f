// This reads and writes the .map format, as docs/maps.md describes it.
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "space/space.h"
#include "system/text.h"

enum { MAP_FORMAT_VERSION = 3, MAP_MOST_BYTES = 4 << 20, MAP_MOST_WARNINGS = 8 };

typedef struct {
    Text warnings[MAP_MOST_WARNINGS];
    int count;
    // Unless they are NULL, these get the cells that the warnings are about, and the error.
    CellList *marked;
    CellList *faulty;
} MapWarnings;

// It takes NULL too.
static inline void map_warnings_mark(MapWarnings *warnings, Cell cell) {
    if (warnings && warnings->marked) {
        cell_list_add(warnings->marked, cell);
    }
}

// Errors and warnings read "FILE:LINE: cause". `warnings` may be NULL. On failure `map` is empty.
bool map_parse(const char *file, const void *text, size_t size, Map *map, MapWarnings *warnings,
               Error *error);

// This reads a map as it is written, which may be unfinished, and so is not for playing. Its
// portals and scenery fit its grid, but it may break any other rule. `states_folds` says that it
// has the key.
bool map_parse_unchecked(const char *file, const void *text, size_t size, Map *map, Error *error);

// This appends the map as a file of version 2, or of a later one if it needs that.
void map_write(const Map *map, Bytes *text);
// This appends the text that identifies the map, which a server sends to its clients. Its hash is
// stored, in the ids of custom quests and the names of kept maps, so it must never change for a
// map.
void map_write_canonical(const Map *map, Bytes *text);
