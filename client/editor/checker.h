// Checks the map as `snakefold-map check` does, and then solves it if it is a quest, without
// holding up the picture.
#pragma once

#include "editor/map_file.h"
#include "play/background_adviser.h"

typedef struct {
    // This is the map as it would be played, or NULL if it has an error.
    Space *space;
    // This is the error, or else the first warning, as a sentence. It may be empty.
    Text problem;
    // These are the cells that the error is about, or else all the warnings.
    CellList marked;
    bool is_won_at_start;
} Review;

// This starts as {0}, and owns all that it points to.
typedef struct {
    Task *task;
    // These are the document's revisions that the task and the review are of, plus one.
    int asked;
    int answered;
    // This is when the document's latest revision was first seen, and that revision plus one.
    Nanos changed_at;
    int seen;
    Review review;
    BackgroundAdviser adviser;
    Verdict verdict;
    MoveList solution;
} Checker;

void checker_free(Checker *checker);
// Call it for each frame in which nothing is dragged. It gives an edited quest its par, and returns
// whether there is news.
bool checker_update(Checker *checker, const MapFile *file, Nanos now);

static inline bool checker_is_current(const Checker *checker, const Document *document) {
    return checker->answered == document->revision + 1;
}

bool checker_is_busy(const Checker *checker, const Document *document);
// This checks the map at once, if that has not been done yet.
void checker_catch_up(Checker *checker, const MapFile *file);
