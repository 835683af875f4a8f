#include "ai/position_graph.h"

#include "ai/position.h"
#include "base/alloc.h"

#include <stdlib.h>

static GraphPosition *next_position(PositionGraph *graph) {
    graph->positions =
        alloc_reserve(graph->positions, &graph->capacity, graph->count + 1, sizeof(GraphPosition));
    graph->positions[graph->count] = (GraphPosition){.first_move = graph->move_count};
    return &graph->positions[graph->count];
}

static int add_position(PositionSet *set, const uint64_t *position, int parent) {
    return position_set_add(set, position, position_set_prepare(set, position), parent);
}

// This returns false if the set is full.
static bool expand_next(PositionGraph *graph, Packer *packer, PositionSet *set, uint64_t *after) {
    MovePlan plans[POSITION_MOST_MOVES];
    GraphPosition *position = next_position(graph);
    int index = graph->count++;
    packer_load(packer, position_set_at(set, index));
    position->tasks_left = packer->world.food_count + packer->board.bare_targets;
    int count = packer_plan_moves(packer, plans);
    graph->moves = alloc_reserve(graph->moves, &graph->move_capacity,
                                 graph->move_count + POSITION_MOST_MOVES, sizeof(int));
    for (const MovePlan *plan = plans; plan < plans + count; plan++) {
        int to = POSITION_WON;
        if (!plan->wins) {
            packer_write_after(packer, plan, after);
            to = add_position(set, after, index);
            if (to == POSITION_SET_FULL) {
                return false;
            }
        }
        graph->moves[graph->move_count++] = to;
    }
    return true;
}

// Turning the moves round later takes as much again as they do.
static size_t bytes_needed(const PositionGraph *graph) {
    return (size_t)graph->capacity * sizeof(GraphPosition) +
           ((size_t)graph->move_capacity + (size_t)graph->move_count) * sizeof(int);
}

static bool explore(PositionGraph *graph, const Space *space, size_t most_bytes) {
    Packer packer;
    packer_init(&packer, space, &(MoveList){0});
    PositionSet set = {.word_count = packer.layout.word_count, .most_bytes = most_bytes / 3};
    uint64_t *after = alloc_zeroed((size_t)set.word_count, sizeof *after);
    bool fits = packer.board.won || add_position(&set, packer.loaded, 0) != POSITION_SET_FULL;
    while (fits && graph->count < set.count) {
        fits = expand_next(graph, &packer, &set, after) &&
               bytes_needed(graph) + position_set_bytes(&set) <= most_bytes &&
               graph->move_count < INT32_MAX / 4;
    }
    next_position(graph);
    free(after);
    position_set_free(&set);
    packer_free(&packer);
    return fits;
}

// This has the positions that lead to each one. Those of position i run from `first[i]` to
// `first[i + 1]`.
typedef struct {
    int *first;
    int *sources;
} Sources;

static Sources find_sources(const PositionGraph *graph) {
    Sources found = {.first = alloc_zeroed((size_t)graph->count + 1, sizeof(int)),
                     .sources = alloc_zeroed((size_t)graph->move_count, sizeof(int))};
    for (int i = 0; i < graph->move_count; i++) {
        if (graph->moves[i] != POSITION_WON) {
            found.first[graph->moves[i]]++;
        }
    }
    for (int i = 1; i <= graph->count; i++) {
        found.first[i] += found.first[i - 1];
    }
    for (int from = 0; from < graph->count; from++) {
        for (const int *to = position_graph_first_move(graph, from);
             to < position_graph_moves_end(graph, from); to++) {
            if (*to != POSITION_WON) {
                found.sources[--found.first[*to]] = from;
            }
        }
    }
    return found;
}

static void measure_wins(PositionGraph *graph) {
    Sources found = find_sources(graph);
    int *queue = alloc_zeroed((size_t)graph->count, sizeof *queue);
    int count = 0;
    for (int from = 0; from < graph->count; from++) {
        for (const int *to = position_graph_first_move(graph, from);
             to < position_graph_moves_end(graph, from); to++) {
            if (*to == POSITION_WON && graph->positions[from].moves_to_win == 0) {
                graph->positions[from].moves_to_win = 1;
                queue[count++] = from;
            }
        }
    }
    for (int next = 0; next < count; next++) {
        int to = queue[next];
        for (int i = found.first[to]; i < found.first[to + 1]; i++) {
            GraphPosition *source = &graph->positions[found.sources[i]];
            if (source->moves_to_win == 0) {
                source->moves_to_win = graph->positions[to].moves_to_win + 1;
                queue[count++] = found.sources[i];
            }
        }
    }
    free(queue);
    free(found.first);
    free(found.sources);
}

bool position_graph_build(PositionGraph *graph, const Space *space, size_t most_bytes) {
    *graph = (PositionGraph){0};
    if (!explore(graph, space, most_bytes)) {
        return false;
    }
    measure_wins(graph);
    return true;
}

void position_graph_free(PositionGraph *graph) {
    free(graph->positions);
    free(graph->moves);
}
