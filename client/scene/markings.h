// The markings on snakes' skins.
#pragma once

#include "rules/achievements.h"
#include "rules/pattern.h"

// Returns a skin's shade, from -1 for a dark marking to 1 for a light one. `along` runs from 0 to 1
// over two cells, and `across` from 0 at the spine to 0.5 at the floor.
float marking_at(int pattern, float along, float across);
