// Prints what one snake's step costs in the rules, at several lengths.
#include "support/fixtures.h"
#include "system/clock.h"

enum { SNAKES = 500, STEPS = 20000 };

int main(void) {
    static const char *const LENGTHS[] = {"length = 10", "length = 100", "length = 1000"};
    for (int i = 0; i < COUNT_OF(LENGTHS); i++) {
        Space *space = open_space(TOPOLOGY_TORUS, MAP_LARGEST_SIDE, SNAKES, LENGTHS[i]);
        Match match;
        match_init(&match, space, SNAKES);
        for (int seat = 0; seat < SNAKES; seat++) {
            add_snake(&match, seat, map_cell(&space->map, seat * 37 % MAP_LARGEST_SIDE, seat),
                      SIDE_EAST);
        }
        Nanos start = clock_now();
        for (int tick = 0; tick < STEPS * TICKS_PER_STEP; tick++) {
            match_play_tick(&match);
        }
        printf("The rules, %s: %.1f million steps a second\n", LENGTHS[i],
               1e3 * SNAKES * STEPS / (double)(clock_now() - start));
        match_free(&match);
        space_destroy(space);
    }
    return 0;
}
