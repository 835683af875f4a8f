#include "rules/speed.h"

#include "rules/world.h"

#include <stddef.h>

const char *const SPEED_NAMES[] = {"normal", "fast", "relaxed", NULL};

int speed_ticks_per_second(Speed speed) {
    // Each divides a second into whole nanoseconds.
    static const int RATES[SPEED_COUNT] = {TICKS_PER_SECOND, 20, 10};
    return RATES[speed];
}

float speed_pace(Speed speed) {
    return (float)speed_ticks_per_second(speed) / TICKS_PER_SECOND;
}
