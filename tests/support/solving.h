// Solving quests, for tests that need to know the way or that there is none.
#pragma once

#include "ai/solver.h"

// Fails the test if the search gives up. The caller frees the moves.
Solution solve_fully(const Space *space);
