// What a tournament showed.
#pragma once

#include "tournament/tournament.h"

typedef struct {
    double low;
    double high;
} Interval;

// Wilson's 95% interval for a share, from 0 to 1.
Interval share_interval(int wins, int decided);

void league_table_print(const Tournament *tournament, bool json);
// If any program had one, it says whose.
bool league_table_has_faults(const Tournament *tournament, Error *error);
