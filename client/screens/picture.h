// Saving a picture of the world for the player to keep.
#pragma once

#include "screens/context.h"

// Reads the target, which is bound, and saves it in the background. A toast says where it went.
void picture_save(Context *context, const Target *target);
