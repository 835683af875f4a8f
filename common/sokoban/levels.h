// This reads Sokoban collections as people publish them: as text, or as XML in .slc files.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

int sokoban_count_levels(const char *text);
// This finds a level, counted from 1, and writes its rows as the tiles of a map, with a terminator.
// It sets the line where it starts, or 0 if there is no such level.
bool sokoban_find_level(const char *text, int level, Bytes *tiles, int *line, Error *error);

bool sokoban_is_xml(const char *text);
// If the XML is broken, this sets the line of the fault.
bool sokoban_xml_count_levels(const char *text, int *count, int *line, Error *error);
// This does for XML what sokoban_find_level does for text.
bool sokoban_xml_find_level(const char *text, int level, Bytes *tiles, int *line, Error *error);
