// These limit how often something may happen.
#pragma once

#include "system/clock.h"

#include <stddef.h>

// A rate allows one every `interval` in the long run, and `burst` at once.
typedef struct {
    Nanos interval;
    int burst;
} Rate;

// `paid_until` is the limit's whole state, and starts as 0. It returns false, and charges nothing,
// when it is too soon.
bool rate_allows(Rate rate, Nanos *paid_until, Nanos now);

// This is a limit for each of any number of keys, in fixed memory. Now and then two keys share one,
// but nobody outside can tell which.
typedef struct {
    Nanos *paid_until;
    uint8_t salt[16];
} RateTable;

void rate_table_init(RateTable *table);
void rate_table_free(RateTable *table);
Nanos *rate_table_entry(RateTable *table, const void *key, size_t size);
