// Prints what one snake's step costs in the rules, at several lengths.
#include "support/fixtures.h"
#include "system/clock.h"

enum { SNAKES = 500, STEPS = 500, BATCHES = 60 };

static int compare_times(const void *first, const void *second) {
    Nanos a = *(const Nanos *)first;
    Nanos b = *(const Nanos *)second;
    return (a > b) - (a < b);
}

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
        Nanos batches[BATCHES];
        for (int batch = 0; batch < BATCHES; batch++) {
            Nanos start = clock_now();
            for (int tick = 0; tick < STEPS * TICKS_PER_STEP; tick++) {
                match_play_tick(&match);
            }
            batches[batch] = clock_now() - start;
        }
        qsort(batches, BATCHES, sizeof(Nanos), compare_times);
        Nanos median = batches[BATCHES / 2];
        printf("The rules, %s: %.1f million steps a second in the median batch, %.1f in the best\n",
               LENGTHS[i], 1e3 * SNAKES * STEPS / (double)median,
               1e3 * SNAKES * STEPS / (double)batches[0]);
        match_free(&match);
        space_destroy(space);
    }
    return 0;
}
