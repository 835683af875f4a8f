// Solving quests, for tests that need to know the way or that there is none.
#pragma once

#include "ai/solver.h"
#include "protocol/messages.h"

// Fails the test if the search gives up. The caller frees the moves.
Solution solve_fully(const Space *space);
// Returns a request that enters a shortest solution of that day's puzzle, and gives its length.
WantDaily solve_daily(Day day, int *moves);
