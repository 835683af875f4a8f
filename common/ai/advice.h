// An Adviser says whether a position of a quest can still be won, and then either the next move or
// how far to undo. It works a little at a time, and remembers what it has found, so a player who
// follows it needs no new search.
#pragma once

#include "ai/solver.h"

typedef enum {
    ADVICE_PENDING,
    ADVICE_MOVE,
    ADVICE_UNDO,
    // The quest cannot be won even from its start.
    ADVICE_HOPELESS,
    // The search from this position filled its memory.
    ADVICE_UNKNOWN,
} AdviceKind;

typedef struct {
    AdviceKind kind;
    // This is the first move of a shortest win.
    Move move;
    // These are the moves of that win, or else the moves to undo.
    int moves;
    // An earlier position filled the memory, so fewer undos might do. If they lead to the start,
    // even that is not known to be enough.
    bool is_rough;
} Advice;

typedef struct Adviser Adviser;

// It keeps a copy of the map. Each search may use `most_bytes`, and only one runs at a time.
Adviser *adviser_create(const Map *map, size_t most_bytes);
// This takes NULL too.
void adviser_destroy(Adviser *adviser);

// This tries about this many more positions. `played` are moves that happen and do not win. If they
// are not those of the last call, the search for those is dropped.
Advice adviser_run(Adviser *adviser, const MoveList *played, int positions);
// After ADVICE_MOVE, this returns all the moves of that win, from the start.
const MoveList *adviser_win(const Adviser *adviser);
