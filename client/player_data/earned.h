// The achievements that the player has earned on any server, which unlock skins on all of them.
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "rules/achievement_watch.h"

// None if the file is missing.
bool earned_load(AchievementSet *earned, Error *error);
// The file only grows, so that two windows lose nothing of each other's.
bool earned_add(AchievementSet fresh, Error *error);

// As a line of that file, or of an exported identity. Reading takes every such line in the text.
void earned_print(AchievementSet earned, Bytes *out);
AchievementSet earned_parse(const char *text);
