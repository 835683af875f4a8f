// What the referee does differently in survival.
#pragma once

#include "rules/referee.h"

// Whether a round starts or ends now. `due` says that the phase's time is up.
bool survival_changes_phase(const Match *match, bool due);
// Folds the arena, and then closes it in, when each is due. Call it on every odd tick of play.
void survival_tighten(Referee *referee);
