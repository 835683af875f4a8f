#include "tool/commands.h"

#include "ai/solver.h"
#include "mapfile/map_load.h"
#include "system/clock.h"
#include "system/json_line.h"
#include "system/log.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define REPORT_INTERVAL (2 * SECOND)

enum { POSITIONS_BETWEEN_REPORTS = 1 << 16 };

static Solution solve_aloud(const Space *space, size_t most_bytes) {
    Solver *solver = solver_create(space, &(MoveList){0}, most_bytes);
    Nanos due = clock_now() + REPORT_INTERVAL;
    while (solver_run(solver, POSITIONS_BETWEEN_REPORTS) == SEARCHING) {
        if (clock_now() >= due) {
            SearchProgress progress = solver_progress(solver);
            log_line("searching: at least %d moves; %" PRId64 " positions in %zu MiB",
                     progress.depth, progress.positions, progress.bytes >> 20);
            due = clock_now() + REPORT_INTERVAL;
        }
    }
    return solver_finish(solver);
}

static void report(const Solution *solution, int most_mebibytes, bool json) {
    Verdict verdict = solution->verdict;
    Bytes moves = {0};
    moves_write(&solution->moves, &moves);
    if (verdict == GAVE_UP) {
        log_line("gave up at the limit of %d MiB, which --memory raises. It may be solvable, in %d "
                 "moves or more.",
                 most_mebibytes, solution->progress.depth);
    }
    if (json) {
        json_line_print(
            json_pack("{so so ss? sb sI}", "solvable",
                      verdict == GAVE_UP ? json_null() : json_boolean(verdict == SOLVED), "moves",
                      verdict == SOLVED ? json_integer(solution->moves.count) : json_null(),
                      "solution", verdict == SOLVED ? (const char *)moves.data : NULL, "gave_up",
                      verdict == GAVE_UP, "positions", (json_int_t)solution->progress.positions));
    } else if (verdict == SOLVED) {
        printf("solvable in %d moves: %s\n", solution->moves.count, (const char *)moves.data);
    } else if (verdict == UNSOLVABLE) {
        printf("unsolvable: none of its %" PRId64 " positions leads to a win\n",
               solution->progress.positions);
    }
    bytes_free(&moves);
}

Space *load_quest(const char *file) {
    Map map;
    Error error;
    if (!map_load(file, &map, NULL, &error)) {
        log_line("%s", error.text);
        return NULL;
    }
    if (map.kind != MAP_QUEST) {
        log_line("%s: this is an arena; a map to solve has 'kind = quest'", file);
        map_free(&map);
        return NULL;
    }
    return space_create(&map);
}

int command_solve(const char *file, int most_mebibytes, bool json) {
    Space *space = load_quest(file);
    if (!space) {
        return EXIT_FAILURE;
    }
    Solution solution = solve_aloud(space, (size_t)most_mebibytes << 20);
    report(&solution, most_mebibytes, json);
    free(solution.moves.items);
    space_destroy(space);
    return solution.verdict == GAVE_UP ? EXIT_FAILURE : EXIT_SUCCESS;
}
