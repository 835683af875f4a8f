// The player's own maps are the files in one folder. Any of them may be unfinished, or no map at
// all, so nothing here reads them as maps.
#pragma once

#include "base/bytes.h"
#include "platform/file_list.h"
#include "system/text.h"

#include <jansson.h>

Path kept_maps_folder(void);
// This lists the newest first. The caller frees the list.
FileList kept_maps_list(void);
// This fails unless that many more maps would still be listed.
bool kept_maps_check_room(int count, Error *error);

// This returns the title as it goes into a file's name.
Text kept_maps_stem(const char *title);
// This returns the file that the map has or would get.
Path kept_maps_place(const char *title, const Bytes *text);
// The file is named after the title. It overwrites nothing, and saves no map twice.
bool kept_maps_add(const char *title, const Bytes *text, Path *path, Error *error);
// This does the same for a map that comes as a file, whose stem stays unless it would be misread.
// Bests are stored under the stem, and a map that states no name is named after it.
bool kept_maps_add_file(const char *stem, const Bytes *text, Path *path, Error *error);
// This one always makes a file of its own, even for a map that the player has already.
bool kept_maps_add_new(const char *title, const Bytes *text, Path *path, Error *error);
// The copy differs only in its name.
bool kept_maps_copy(const Path *original, Path *copy, Error *error);
bool kept_maps_delete(const Path *path, Error *error);

// This returns the text of each of the player's maps, under its file's name. A file that is not
// UTF-8, or is too large, is no map.
json_t *kept_maps_export(void);
// This adds those that the player lacks. It takes NULL too.
bool kept_maps_import(json_t *maps, Error *error);
