// This adds to the player's own maps, from a server or from an exported identity.
#pragma once

#include "base/bytes.h"
#include "system/files.h"
#include "system/text.h"

#include <jansson.h>

// This returns the title as it goes into a file's name.
Text kept_maps_stem(const char *title);
// This returns the file that the map has or would get.
Path kept_maps_place(const char *title, const Bytes *text);
// The file is named after the title. It overwrites nothing, and saves no map twice.
bool kept_maps_add(const char *title, const Bytes *text, Path *path, Error *error);

// This returns the text of each of the player's maps, under its file's name. A file that is not
// UTF-8, or is too large, is no map.
json_t *kept_maps_export(void);
// This adds those that the player lacks. It takes NULL too.
bool kept_maps_import(json_t *maps, Error *error);
