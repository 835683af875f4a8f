// This finds a place where a new snake is safe, and endangers nobody.
#pragma once

#include "base/numbers.h"
#include "rules/world.h"
#include "space/cell_set.h"

// This is two seconds of ordinary steps.
enum { SPAWN_SAFE_STEPS = 2 * TICKS_PER_SECOND / TICKS_PER_STEP };

// This is scratch memory. It starts as {0}.
typedef struct {
    CellSet seen;
    CellSet reserved;
    Cell *nearby;
    int nearby_capacity;

} Spawner;

void spawner_free(Spawner *spawner);

// This returns whether a snake placed now has a way to live SPAWN_SAFE_STEPS, with no head closer
// than `clearance` links, while every snake in reach that had such a way still has one beside it.
bool spawner_is_safe(Spawner *spawner, const World *world, Cell cell, Side heading, int clearance);

// This tries a bounded number of places, roomy ones and the map's own spawns first.
bool spawner_find(Spawner *spawner, const World *world, Random *random, Cell *cell, Side *heading);
