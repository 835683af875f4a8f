// A link holds a whole map in the `#map=…` part of an address, as docs/maps.md describes it.
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "space/map.h"

enum {
    MAP_LINK_VERSION = 1,
    // This counts from the # on.
    MAP_LINK_MOST_CHARACTERS = 15000,
    // This is for the link and all that is round it.
    MAP_LINK_MOST_PASTED_BYTES = 65536,
};

// This is the part of a link from the # on.
typedef struct {
    char text[MAP_LINK_MOST_CHARACTERS + 1];
} MapLink;

// It fails if the map is too large for a link.
bool map_link_write(const Map *map, MapLink *link, Error *error);

// These take a whole link or its last part, among other words, and as a mail program may have left
// it. The first returns whether the text is meant as such a link, even a broken one.
bool map_link_is_in(const char *pasted);
// The error is one or two sentences for a player. On failure `map` is empty.
bool map_link_read(const char *pasted, Map *map, Error *error);
// This returns the link as it was written. It is only for a text that map_link_read has accepted.
MapLink map_link_alone(const char *pasted);
