// This counts how a time is spread, to the millisecond.
#pragma once

#include "system/clock.h"

enum { PERCENTILES_MOST_MS = 10000 };

// This starts as {0}. A longer time counts as the longest.
typedef struct {
    int64_t counts[PERCENTILES_MOST_MS + 1];
    int64_t total;
} Percentiles;

// This ignores a negative time.
void percentiles_add(Percentiles *spread, Nanos time);
// This returns the least time that this share of the times do not exceed, or 0 when there are none.
int percentiles_ms(const Percentiles *spread, int percent);
