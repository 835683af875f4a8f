#include "support/solving.h"

#include "mapfile/daily.h"
#include "support/fixtures.h"

Solution solve_fully(const Space *space) {
    Solution solution = solve_quest(space, 512 << 20);
    assert_int_not_equal(solution.verdict, GAVE_UP);
    return solution;
}

WantDaily solve_daily(Day day, int *moves) {
    Map map;
    assert_true(daily_load(day, &map, &(Error){0}));
    Space *space = space_create(&map);
    Solution solution = solve_fully(space);
    Bytes letters = {0};
    moves_write(&solution.moves, &letters);
    WantDaily request = {.day = day};
    snprintf(request.solution, sizeof request.solution, "%s", (const char *)letters.data);
    *moves = solution.moves.count;
    bytes_free(&letters);
    free(solution.moves.items);
    space_destroy(space);
    return request;
}
