// Maps on disk.
#pragma once

#include "mapfile/map_text.h"

// Loads a stock map by its name, or else a file by its path. `warnings` may be NULL.
bool map_load(const char *name_or_path, Map *map, MapWarnings *warnings, Error *error);
