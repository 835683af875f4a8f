// This reads Sokoban collections as people publish them: as text, or as XML in .slc files.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

enum { SOKOBAN_MOST_BYTES = 16 << 20 };

// This finds a level, counted from 1, and writes its rows as the tiles of a map, with a terminator.
// It sets the line where it starts, or 0 if there is no such level.
bool sokoban_find_level(const char *text, int level, Bytes *tiles, int *line, Error *error);

bool sokoban_is_xml(const char *text);
// This does for XML what sokoban_find_level does for text.
bool sokoban_xml_find_level(const char *text, int level, Bytes *tiles, int *line, Error *error);
