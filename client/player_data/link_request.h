// This turns a link to a map into a game on this computer.
#pragma once

#include "connection/play_request.h"

// This fails for a map that can be read but not played.
bool link_request_check_map(const Map *map, Error *error);
// `pasted` is as for map_link_read. This sets the request's link, mode and room, and leaves the
// rest. The error is for a player.
bool link_request_read(const char *pasted, PlayRequest *request, Error *error);
