#include "ai/advice.h"

#include "base/alloc.h"
#include "base/numbers.h"

#include <stdlib.h>

enum { NO_PREFIX = -1 };

struct Adviser {
    Space *space;
    size_t most_bytes;
    // This is the latest win that was found, from the start. It is a shortest one only from
    // `shortest_from` moves on, since the moves before those were the player's.
    MoveList win;
    int shortest_from;

    MoveList played;
    Advice advice;
    // Whatever leads to a position that can be won can be won too, so the border between these two
    // is found by bisection. Each is the length of a prefix of `played`, or NO_PREFIX.
    int longest_winnable;
    int shortest_lost;
    // This is NULL between searches.
    Solver *solver;
    int searched_prefix;
};

Adviser *adviser_create(const Map *map, size_t most_bytes) {
    Adviser *adviser = alloc_zeroed(1, sizeof *adviser);
    Map copy = map_copy(map);
    *adviser = (Adviser){.space = space_create(&copy),
                         .most_bytes = most_bytes,
                         .longest_winnable = NO_PREFIX,
                         .shortest_lost = NO_PREFIX};
    return adviser;
}

static void drop_search(Adviser *adviser) {
    if (adviser->solver) {
        free(solver_finish(adviser->solver).moves.items);
        adviser->solver = NULL;
    }
}

void adviser_destroy(Adviser *adviser) {
    if (!adviser) {
        return;
    }
    drop_search(adviser);
    space_destroy(adviser->space);
    free(adviser->win.items);
    free(adviser->played.items);
    free(adviser);
}

static void change_position(Adviser *adviser, const MoveList *played) {
    drop_search(adviser);
    // A rough border is only a guess, which a search from there may improve on.
    if (adviser->advice.is_rough ||
        moves_in_common(played, &adviser->played) < adviser->shortest_lost) {
        adviser->shortest_lost = NO_PREFIX;
    }
    adviser->longest_winnable =
        adviser->win.count > 0 ? moves_in_common(played, &adviser->win) : NO_PREFIX;
    moves_copy(&adviser->played, played);
    adviser->advice = (Advice){0};
}

static MoveList prefix_of(const MoveList *moves, int count) {
    return (MoveList){.items = moves->items, .count = count};
}

static void start_search(Adviser *adviser, int prefix) {
    MoveList moves = prefix_of(&adviser->played, prefix);
    adviser->solver = solver_create(adviser->space, &moves, adviser->most_bytes);
    adviser->searched_prefix = prefix;
}

// This gives the advice if enough is known, and otherwise starts the search that is needed next.
static void decide(Adviser *adviser) {
    Advice *advice = &adviser->advice;
    int count = adviser->played.count;
    int winnable = adviser->longest_winnable;
    int lost = adviser->shortest_lost;
    if (winnable == count && count >= adviser->shortest_from) {
        *advice = (Advice){.kind = ADVICE_MOVE,
                           .move = adviser->win.items[count],
                           .moves = adviser->win.count - count};
    } else if (lost == NO_PREFIX) {
        start_search(adviser, count);
    } else if (lost - winnable > 1) {
        start_search(adviser, (winnable + lost) / 2);
    } else if (winnable == NO_PREFIX && !advice->is_rough) {
        advice->kind = ADVICE_HOPELESS;
    } else {
        advice->kind = ADVICE_UNDO;
        advice->moves = count - max_int(winnable, 0);
    }
}

static void finish_search(Adviser *adviser) {
    Solution solution = solver_finish(adviser->solver);
    adviser->solver = NULL;
    int prefix = adviser->searched_prefix;
    if (solution.verdict == SOLVED) {
        MoveList start = prefix_of(&adviser->played, prefix);
        moves_copy(&adviser->win, &start);
        for (int i = 0; i < solution.moves.count; i++) {
            moves_add(&adviser->win, solution.moves.items[i]);
        }
        adviser->shortest_from = prefix;
        adviser->longest_winnable = moves_in_common(&adviser->played, &adviser->win);
    } else if (solution.verdict == UNSOLVABLE) {
        adviser->shortest_lost = prefix;
        adviser->advice.is_rough = false;
    } else if (prefix < adviser->played.count) {
        adviser->shortest_lost = prefix;
        adviser->advice.is_rough = true;
    } else {
        adviser->advice.kind = ADVICE_UNKNOWN;
    }
    free(solution.moves.items);
}

const MoveList *adviser_win(const Adviser *adviser) {
    return &adviser->win;
}

Advice adviser_run(Adviser *adviser, const MoveList *played, int positions) {
    if (!moves_are_equal(played, &adviser->played)) {
        change_position(adviser, played);
    }
    if (adviser->advice.kind == ADVICE_PENDING && !adviser->solver) {
        decide(adviser);
    }
    if (adviser->solver && solver_run(adviser->solver, positions) != SEARCHING) {
        finish_search(adviser);
    }
    return adviser->advice;
}
