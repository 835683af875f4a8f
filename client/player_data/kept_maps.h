// This adds to the player's own maps, from a server or from an exported identity.
#pragma once

#include "base/bytes.h"
#include "system/files.h"

#include <jansson.h>

// The file is named after the title. It overwrites nothing, and saves no map twice.
bool kept_maps_add(const char *title, const Bytes *text, Path *path, Error *error);

// This returns the text of each of the player's maps, under its file's name. A file that is not
// UTF-8, or is too large, is no map.
json_t *kept_maps_export(void);
// This adds those that the player lacks. It takes NULL too.
bool kept_maps_import(json_t *maps, Error *error);
