// How a time is spread, to the millisecond.
#pragma once

#include "system/clock.h"

enum { PERCENTILES_MOST_MS = 10000 };

// Starts as {0}. A longer time counts as the longest.
typedef struct {
    int64_t counts[PERCENTILES_MOST_MS + 1];
    int64_t total;
} Percentiles;

// Ignores a negative time.
void percentiles_add(Percentiles *spread, Nanos time);
// The least that this share of the times do not exceed. 0 when there are none.
int percentiles_ms(const Percentiles *spread, int percent);
