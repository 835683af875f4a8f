// When a bot fires the fold that it holds, and how it keeps from being cut. Private to this folder.
#pragma once

#include "ai/skill_profile.h"

// `next` is the cell that it has chosen, or CELL_NONE.
bool fold_tactics_fire(BotAi *ai, const SkillProfile *profile, Cell next);
// How many cells it expects to lose by leaving its cell by this side.
int fold_tactics_cells_risked(const Forecast *forecast, Side side);
