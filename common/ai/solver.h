// The solver finds the fewest moves that win a quest, by breadth-first search through the real
// rules.
#pragma once

#include "rules/quest.h"

typedef enum { SOLVED, UNSOLVABLE, GAVE_UP } Verdict;

typedef struct {
    int64_t positions;
    // No solution has fewer moves than this.
    int depth;
    size_t bytes;
} SearchProgress;

typedef struct {
    size_t most_bytes;
    // This may be NULL. It is called many times a second.
    void (*on_progress)(void *context, SearchProgress progress);
    void *context;
} SearchOptions;

// The caller frees the moves.
typedef struct {
    Verdict verdict;
    MoveList moves;
    SearchProgress progress;
} Solution;

Solution solve_quest(const Space *space, const SearchOptions *options);
