// This makes quests of the levels in a Sokoban collection.
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "space/map.h"

enum { SOKOBAN_MOST_BYTES = 16 << 20 };

// In both, `contents` is as file_read_text gives it, and errors begin with `file`.

// Text that is no collection has no levels.
bool sokoban_count(const char *file, const Bytes *contents, int *count, Error *error);
// Levels are counted from 1. The quest is named after the file and the level.
bool sokoban_import(const char *file, const Bytes *contents, int level, Map *map, Error *error);
