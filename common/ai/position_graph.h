// This is every position that can be reached in a quest, and the moves between them.
#pragma once

#include "space/space.h"

#include <stddef.h>

enum { POSITION_WON = -1 };

typedef struct {
    // Its moves run from here to the next position's first.
    int first_move;
    // This is the fewest moves to a win, or 0 if it is lost.
    int moves_to_win;
    // This counts the food and the bare targets.
    int tasks_left;
} GraphPosition;

// The positions are in order of distance from the first, which is the start. This owns both lists.
typedef struct {
    // One more follows the last, and has only `first_move`.
    GraphPosition *positions;
    int count;
    int capacity;
    // Each is the position that the move leads to, or POSITION_WON.
    int *moves;
    int move_count;
    int move_capacity;
} PositionGraph;

// This returns false at the memory limit. A quest that starts won has no positions. Free the graph
// either way.
bool position_graph_build(PositionGraph *graph, const Space *space, size_t most_bytes);
void position_graph_free(PositionGraph *graph);

static inline const int *position_graph_first_move(const PositionGraph *graph, int position) {
    return graph->moves + graph->positions[position].first_move;
}

static inline const int *position_graph_moves_end(const PositionGraph *graph, int position) {
    return position_graph_first_move(graph, position + 1);
}

static inline bool position_graph_is_lost(const PositionGraph *graph, int position) {
    return position != POSITION_WON && graph->positions[position].moves_to_win == 0;
}
