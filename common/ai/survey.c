#include "ai/survey.h"

#include "ai/position_graph.h"
#include "base/alloc.h"

#include <stdlib.h>

// A player sees a dead end that is nearer than this without walking into it.
enum { MOVES_FORESEEN = 6 };

static bool is_shortest_move(const PositionGraph *graph, int from, int to) {
    int moves_to_win = graph->positions[from].moves_to_win;
    if (to == POSITION_WON) {
        return true;
    }
    return moves_to_win > 1 && graph->positions[to].moves_to_win == moves_to_win - 1;
}

static int64_t add_counts(int64_t first, int64_t second) {
    return first + second < SURVEY_MOST_SOLUTIONS ? first + second : SURVEY_MOST_SOLUTIONS;
}

// Each move of a shortest solution goes one deeper, so the positions are already in a good order.
static int64_t count_shortest_solutions(const PositionGraph *graph) {
    int64_t *ways = alloc_zeroed((size_t)graph->count, sizeof *ways);
    int64_t solutions = 0;
    ways[0] = 1;
    for (int from = 0; from < graph->count; from++) {
        for (const int *to = position_graph_first_move(graph, from);
             ways[from] > 0 && to < position_graph_moves_end(graph, from); to++) {
            if (*to == POSITION_WON) {
                solutions = add_counts(solutions, ways[from]);
            } else if (is_shortest_move(graph, from, *to)) {
                ways[*to] = add_counts(ways[*to], ways[from]);
            }
        }
    }
    free(ways);
    return solutions;
}

// This walks outwards from one position, a move at a time. It owns both lists.
typedef struct {
    const PositionGraph *graph;
    int *queue;
    // The positions from `first` to `count` are the furthest so far.
    int first;
    int count;
    bool *seen;
    bool has_won;
} Spread;

static void spread_start(Spread *spread, int position) {
    for (int i = 0; i < spread->count; i++) {
        spread->seen[spread->queue[i]] = false;
    }
    spread->queue[0] = position;
    spread->seen[position] = true;
    spread->first = 0;
    spread->count = 1;
    spread->has_won = false;
}

// This returns whether it came to any new position.
static bool spread_further(Spread *spread) {
    for (int end = spread->count; spread->first < end; spread->first++) {
        int from = spread->queue[spread->first];
        for (const int *to = position_graph_first_move(spread->graph, from);
             to < position_graph_moves_end(spread->graph, from); to++) {
            if (*to == POSITION_WON) {
                spread->has_won = true;
            } else if (!spread->seen[*to]) {
                spread->seen[*to] = true;
                spread->queue[spread->count++] = *to;
            }
        }
    }
    return spread->first < spread->count;
}

static bool leaves_room_to_play(Spread *spread, int position) {
    spread_start(spread, position);
    int moves = 0;
    while (moves < MOVES_FORESEEN && spread_further(spread)) {
        moves++;
    }
    return moves == MOVES_FORESEEN;
}

static bool has_trap(Spread *spread, int from) {
    for (const int *to = position_graph_first_move(spread->graph, from);
         to < position_graph_moves_end(spread->graph, from); to++) {
        if (position_graph_is_lost(spread->graph, *to) && leaves_room_to_play(spread, *to)) {
            return true;
        }
    }
    return false;
}

static bool quickest_progress_loses(Spread *spread, int from) {
    const GraphPosition *positions = spread->graph->positions;
    bool progressed = false;
    spread_start(spread, from);
    while (!progressed && spread_further(spread) && !spread->has_won) {
        for (int i = spread->first; i < spread->count; i++) {
            int position = spread->queue[i];
            if (positions[position].tasks_left >= positions[from].tasks_left) {
                continue;
            }
            if (!position_graph_is_lost(spread->graph, position)) {
                return false;
            }
            progressed = true;
        }
    }
    return progressed;
}

static void follow_a_solution(const PositionGraph *graph, Survey *survey) {
    Spread spread = {.graph = graph,
                     .queue = alloc_zeroed((size_t)graph->count, sizeof(int)),
                     .seen = alloc_zeroed((size_t)graph->count, sizeof(bool))};
    int tasks_left = -1;
    for (int position = 0; position != POSITION_WON;) {
        if (has_trap(&spread, position)) {
            survey->traps++;
        }
        if (graph->positions[position].tasks_left != tasks_left &&
            quickest_progress_loses(&spread, position)) {
            survey->false_starts++;
        }
        tasks_left = graph->positions[position].tasks_left;
        const int *to = position_graph_first_move(graph, position);
        while (!is_shortest_move(graph, position, *to)) {
            to++;
        }
        position = *to;
    }
    free(spread.queue);
    free(spread.seen);
}

static Survey survey_graph(const PositionGraph *graph) {
    if (graph->count == 0) {
        return (Survey){.verdict = SOLVED, .shortest_solutions = 1};
    }
    Survey survey = {.verdict = UNSOLVABLE, .positions = graph->count};
    for (int position = 0; position < graph->count; position++) {
        if (position_graph_is_lost(graph, position)) {
            survey.lost_positions++;
        }
    }
    if (!position_graph_is_lost(graph, 0)) {
        survey.verdict = SOLVED;
        survey.par = graph->positions[0].moves_to_win;
        survey.shortest_solutions = count_shortest_solutions(graph);
        follow_a_solution(graph, &survey);
    }
    return survey;
}

Survey survey_quest(const Space *space, size_t most_bytes) {
    PositionGraph graph;
    Survey survey = {.verdict = GAVE_UP};
    if (position_graph_build(&graph, space, most_bytes)) {
        survey = survey_graph(&graph);
    }
    position_graph_free(&graph);
    return survey;
}
