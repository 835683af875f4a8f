// This saves a map that a server sent among the player's own.
#pragma once

#include "base/bytes.h"
#include "system/files.h"

// The file is named after the title. It overwrites nothing, and saves no map twice.
bool kept_maps_add(const char *title, const Bytes *text, Path *path, Error *error);
