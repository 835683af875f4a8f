// These are what a player reads for the words of files and flags, in the player's language.
#pragma once

#include "scene/inside_camera.h"
#include "space/map.h"

const char *view_title(View view);
const char *lens_title(Lens lens);
// The number is as in the preferences, where 0 is any colour.
const char *colour_title(int colour);
