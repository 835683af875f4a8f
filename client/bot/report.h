// What snakefold-bot prints when it exits.
#pragma once

#include "bot/load_test.h"

void report_print(const LoadTest *test, bool json);
