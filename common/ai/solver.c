#include "ai/solver.h"

#include "ai/position.h"
#include "base/alloc.h"
#include "base/numbers.h"

#include <limits.h>
#include <stdlib.h>

enum { BATCH_WORDS = 128 };

typedef struct {
    uint64_t hash;
    int parent;
} Successor;

struct Solver {
    Packer packer;
    // Its order is the search's queue.
    PositionSet found;
    int next;
    // The positions before this one are fewer than `depth` moves away.
    int level_end;
    int depth;
    Verdict verdict;
    // These are the winning move, and the position that it is made from.
    Move last_move;
    int last_position;
    // Positions wait here while their slots are fetched.
    uint64_t *batch;
    Successor *successors;
    int batch_count;
    // Unless it is NULL, this says for each cell whether a box there could ever be pushed to a
    // target.
    bool *hopeful;
};

// This works back from the targets. The links may change between pushes, so any topology will do.
static bool *find_hopeful_cells(const Space *space) {
    const Map *map = &space->map;
    bool *hopeful = alloc_zeroed((size_t)map_cell_count(map), sizeof *hopeful);
    Cell *queue = alloc_zeroed((size_t)map_cell_count(map), sizeof *queue);
    int count = 0;
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        if (tile_is_target(map->tiles[cell])) {
            queue[count++] = cell;
            hopeful[cell] = true;
        }
    }
    bool possible[TOPOLOGY_COUNT];
    for (int topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        possible[topology] = map_can_become(map, topology);
    }
    for (int next = 0; next < count; next++) {
        for (int way = 0; way < TOPOLOGY_COUNT * SIDE_COUNT; way++) {
            Topology topology = (Topology)(way / SIDE_COUNT);
            Link from = space_link(space, topology, queue[next], way % SIDE_COUNT);
            if (possible[topology] && !space_blocks(space, from) && !hopeful[from.cell] &&
                !space_blocks(space,
                              space_link(space, topology, from.cell, side_opposite(from.entry)))) {
                queue[count++] = from.cell;
                hopeful[from.cell] = true;
            }
        }
    }
    free(queue);
    return hopeful;
}

static bool is_hopeless(const Solver *solver, const MovePlan *plan) {
    if (!solver->hopeful || plan->push.from == CELL_NONE || solver->hopeful[plan->push.to.cell]) {
        return false;
    }
    const Board *board = &solver->packer.board;
    int hopeful = 0;
    for (int i = 0; i < board->crate_count; i++) {
        Cell cell = board->crates[i].cell;
        if (cell != plan->push.from && solver->hopeful[cell]) {
            hopeful++;
        }
    }
    return hopeful < board->target_count;
}

static uint64_t *batch_position(const Solver *solver, int index) {
    return solver->batch + (size_t)index * (size_t)solver->found.word_count;
}

static void add_to_batch(Solver *solver, int parent) {
    uint64_t hash =
        position_set_prepare(&solver->found, batch_position(solver, solver->batch_count));
    solver->successors[solver->batch_count++] = (Successor){.hash = hash, .parent = parent};
}

static void keep_batch(Solver *solver) {
    for (int i = 0; i < solver->batch_count && solver->verdict == SEARCHING; i++) {
        Successor successor = solver->successors[i];
        if (position_set_add(&solver->found, batch_position(solver, i), successor.hash,
                             successor.parent) == POSITION_SET_FULL) {
            solver->verdict = GAVE_UP;
        }
    }
    solver->batch_count = 0;
}

static void expand(Solver *solver, int index) {
    MovePlan plans[POSITION_MOST_MOVES];
    packer_load(&solver->packer, position_set_at(&solver->found, index));
    int count = packer_plan_moves(&solver->packer, plans);
    const uint64_t *before = position_set_at(&solver->found, solver->found.parents[index]);
    for (const MovePlan *plan = plans; plan < plans + count; plan++) {
        if (plan->wins) {
            solver->verdict = SOLVED;
            solver->last_move = plan->move;
            solver->last_position = index;
            return;
        }
        if (is_hopeless(solver, plan)) {
            continue;
        }
        uint64_t *after = batch_position(solver, solver->batch_count);
        packer_write_after(&solver->packer, plan, after);
        // A short snake can nearly always step back, which is not worth a look in the table.
        if (!positions_are_equal(after, before, solver->found.word_count)) {
            add_to_batch(solver, index);
        }
    }
}

Solver *solver_create(const Space *space, const MoveList *played, size_t most_bytes) {
    Solver *solver = alloc_zeroed(1, sizeof *solver);
    packer_init(&solver->packer, space, played);
    const Board *board = &solver->packer.board;
    int word_count = solver->packer.layout.word_count;
    size_t batch_capacity = BATCH_WORDS / (size_t)word_count + POSITION_MOST_MOVES;
    solver->found = (PositionSet){.word_count = word_count, .most_bytes = most_bytes};
    solver->batch = alloc_zeroed(batch_capacity, (size_t)word_count * sizeof(uint64_t));
    solver->successors = alloc_zeroed(batch_capacity, sizeof(Successor));
    solver->hopeful = board->has_goal || space->map.pull ? NULL : find_hopeful_cells(space);
    solver->verdict = board->won ? SOLVED : SEARCHING;
    position_copy(solver->batch, solver->packer.loaded, word_count);
    add_to_batch(solver, 0);
    keep_batch(solver);
    return solver;
}

Verdict solver_run(Solver *solver, int positions) {
    int full_batch = BATCH_WORDS / solver->found.word_count;
    for (int tried = 0; tried < positions && solver->verdict == SEARCHING; tried++) {
        if (solver->next == solver->level_end) {
            solver->level_end = solver->found.count;
            solver->depth++;
        }
        expand(solver, solver->next++);
        if (solver->batch_count > full_batch || solver->next == solver->level_end) {
            keep_batch(solver);
        }
        if (solver->verdict == SEARCHING && solver->next == solver->found.count) {
            solver->verdict = UNSOLVABLE;
        }
    }
    return solver->verdict;
}

SearchProgress solver_progress(const Solver *solver) {
    return (SearchProgress){.positions = solver->found.count,
                            .depth = solver->depth,
                            .bytes = position_set_bytes(&solver->found)};
}

// Moves are not stored, since finding one again is quick.
static Move move_that_led_to(Solver *solver, int index) {
    const PositionSet *found = &solver->found;
    MovePlan plans[POSITION_MOST_MOVES];
    packer_load(&solver->packer, position_set_at(found, found->parents[index]));
    packer_plan_moves(&solver->packer, plans);
    for (const MovePlan *plan = plans;; plan++) {
        packer_write_after(&solver->packer, plan, solver->batch);
        if (positions_are_equal(solver->batch, position_set_at(found, index), found->word_count)) {
            return plan->move;
        }
    }
}

static MoveList trace_back(Solver *solver) {
    int count = solver->depth;
    MoveList moves = {
        .items = alloc_zeroed((size_t)count, sizeof(Move)), .count = count, .capacity = count};
    moves.items[count - 1] = solver->last_move;
    int index = solver->last_position;
    for (int i = count - 2; i >= 0; i--) {
        moves.items[i] = move_that_led_to(solver, index);
        index = solver->found.parents[index];
    }
    return moves;
}

Solution solver_finish(Solver *solver) {
    Solution solution = {.verdict = solver->verdict, .progress = solver_progress(solver)};
    if (solver->verdict == SOLVED && solver->depth > 0) {
        solution.moves = trace_back(solver);
    }
    free(solver->batch);
    free(solver->successors);
    free(solver->hopeful);
    position_set_free(&solver->found);
    packer_free(&solver->packer);
    free(solver);
    return solution;
}

Solution solve_quest(const Space *space, size_t most_bytes) {
    Solver *solver = solver_create(space, &(MoveList){0}, most_bytes);
    solver_run(solver, INT_MAX);
    return solver_finish(solver);
}
