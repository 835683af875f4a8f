// The solver finds the fewest moves that win a quest, by breadth-first search through the real
// rules. It can run a little at a time.
#pragma once

#include "rules/quest.h"

typedef enum { SEARCHING, SOLVED, UNSOLVABLE, GAVE_UP } Verdict;

typedef struct {
    int64_t positions;
    // No solution has fewer moves than this.
    int depth;
    size_t bytes;
} SearchProgress;

// The caller frees the moves.
typedef struct {
    Verdict verdict;
    MoveList moves;
    SearchProgress progress;
} Solution;

typedef struct Solver Solver;

// It searches on from the position after `played`, which are moves that happen, and gives up when
// its positions fill `most_bytes`. It borrows the space.
Solver *solver_create(const Space *space, const MoveList *played, size_t most_bytes);
// This tries the moves from about this many more positions.
Verdict solver_run(Solver *solver, int positions);
SearchProgress solver_progress(const Solver *solver);
// This destroys the solver, whether or not it has a verdict.
Solution solver_finish(Solver *solver);

// This searches from the start until there is a verdict.
Solution solve_quest(const Space *space, size_t most_bytes);
