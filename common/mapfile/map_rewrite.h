// This writes a changed map over the text that it came from, and keeps all of that text that still
// holds: comments, blank lines, the order and spelling of keys, and line endings.
#pragma once

#include "mapfile/map_text.h"

// `map` is like those of map_parse_unchecked, which could read `original`. If that is empty, the
// text is all new. This appends the text of `file`, which is `original` if nothing has changed.
void map_rewrite(const char *file, const Bytes *original, const Map *map, Bytes *text);

// This gives few digits, which are read back as the same number.
Text threshold_text(double threshold);
