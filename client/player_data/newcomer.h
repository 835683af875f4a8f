// Whether the first game is still to be played. The mark is a file that is made along with the
// player's key, so someone whose key is from an earlier release, or another computer, has none.
#pragma once

#include "base/error.h"

bool newcomer_mark(Error *error);
bool newcomer_is_marked(void);
// It is no fault if there is no mark.
bool newcomer_clear(Error *error);
