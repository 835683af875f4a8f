// Runs an Adviser without holding up the picture: on another thread, or in a browser for a part of
// each frame.
#pragma once

#include "ai/advice.h"
#include "system/task.h"

// This is the most memory that a search may use. In a browser the picture waits whenever the
// search's table grows, and the memory is never given back.
enum { ADVICE_MOST_MEBIBYTES = TASKS_HAVE_THREADS ? 512 : 64 };

// Starts as {0}, and is for one map.
typedef struct {
    // This is the latest slice of work, which owns the adviser.
    Task *task;
} BackgroundAdviser;

// The search goes on only for as long as this is called, once a frame. It never waits.
Advice background_adviser_ask(BackgroundAdviser *background, const Map *map,
                              const MoveList *played);
// Call it only when the first has just given ADVICE_MOVE.
const MoveList *background_adviser_win(const BackgroundAdviser *background);
// A slice that is under way ends by itself.
void background_adviser_free(BackgroundAdviser *background);
