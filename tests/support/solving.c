#include "support/solving.h"

#include "support/fixtures.h"

Solution solve_fully(const Space *space) {
    Solution solution = solve_quest(space, 512 << 20);
    assert_int_not_equal(solution.verdict, GAVE_UP);
    return solution;
}
