// What snakefold-bot prints when it exits.
#pragma once

#include "bot/flock.h"

void report_print(const Flock *flock, bool json);
