// These are what a player reads for the words of files and flags, in the player's language.
#pragma once

#include "space/map.h"

const char *view_title(View view);
