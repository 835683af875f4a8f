// Giving each snake in a match a colour and a skin that tell it from the others.
#pragma once

#include "rules/match.h"

// The profile is of someone who is about to join. It keeps its colour unless another is used less,
// and its skin unless a snake of that colour has it. So two snakes look alike only once every pair
// of a colour and a skin is in use.
void looks_choose(const Match *match, Profile *profile);
