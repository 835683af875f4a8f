// Sokoban collections in the XML form, which are usually named .slc.
#pragma once

#include "tool/sokoban.h"

bool sokoban_is_xml(const char *text);
// As sokoban_find_level.
bool sokoban_xml_find_level(const char *text, int level, Bytes *tiles, int *line, Error *error);
