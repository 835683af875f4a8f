// This finds and loads maps on disk.
#pragma once

#include "mapfile/map_text.h"
#include "system/files.h"

// This returns where the stock maps of this kind are.
Path map_stock_directory(MapKind kind);
// This finds a stock map by its name, or else a file by its path.
bool map_locate(const char *name_or_path, Path *path, Error *error);
// This is quick, since it does not check the map. A file that cannot be read is no quest.
bool map_file_is_quest(const char *name_or_path);
// This returns the map's `mode`, which is 0 for a file that cannot be loaded.
int map_file_mode(const char *name_or_path);
// `warnings` may be NULL.
bool map_load(const char *name_or_path, Map *map, MapWarnings *warnings, Error *error);
