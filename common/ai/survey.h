// A survey measures a quest as a puzzle, by looking at all of its positions.
#pragma once

#include "ai/solver.h"

// The count of shortest solutions stops here, where JSON's numbers stop being exact.
#define SURVEY_MOST_SOLUTIONS (INT64_C(1) << 53)

typedef struct {
    // Unless this is GAVE_UP, the positions are counted. The rest needs SOLVED.
    Verdict verdict;
    int positions;
    int lost_positions;
    int par;
    int64_t shortest_solutions;
    // Along one shortest solution, these count the moves at which another move would lose but leave
    // room to play on, and the times that the quickest way to finish one more food or target loses.
    int traps;
    int false_starts;
} Survey;

Survey survey_quest(const Space *space, size_t most_bytes);
