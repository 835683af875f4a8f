// Giving each snake in a match a colour and a skin that tell it from the others.
#pragma once

#include "rules/referee.h"

// The profile is for that seat. It keeps its colour unless another is used less, and its skin
// unless a snake of that colour has it. So two snakes look alike only once every pair of a colour
// and a skin is in use.
void looks_choose(const Match *match, int own_seat, Profile *profile);
// Team-mates are drawn in one colour, so this gives a free skin to any whose pattern a team-mate
// has. People keep theirs before bots do.
void looks_tell_team_mates_apart(Referee *referee);
