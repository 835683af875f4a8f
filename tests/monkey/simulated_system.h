// The clock, the date, the tasks and the random bytes of an episode, which all follow from its
// seed. They take the place of the real ones for the whole program.
#pragma once

#include "system/clock.h"

// Call it before anything uses libsodium.
void simulated_system_start(uint64_t seed);
// Moves the clock on, and runs the tasks that are then due.
void simulated_system_advance(Nanos time);
// Each reading of the clock takes this long from now on.
void simulated_system_set_reading_time(Nanos time);
