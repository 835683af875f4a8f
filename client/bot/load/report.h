// What snakefold-bot prints when it exits.
#pragma once

#include "load/load_test.h"

void report_print(const LoadTest *test, bool json);
