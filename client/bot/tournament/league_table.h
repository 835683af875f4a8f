// The league table reports what a tournament showed.
#pragma once

#include "tournament/tournament.h"

typedef struct {
    double low;
    double high;
} Interval;

// This returns wilson's 95% interval for a share, from 0 to 1.
Interval share_interval(int wins, int decided);

void league_table_print(const Tournament *tournament, bool json);
// This fails if any program had a fault, and its error says whose.
bool league_table_check_no_faults(const Tournament *tournament, Error *error);
