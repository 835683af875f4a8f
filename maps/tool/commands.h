// The commands of snakefold-map. Each returns the exit status.
#pragma once

#include <stdbool.h>

int command_check(char *const *maps, int count, bool json);
int command_run(void);
int command_verify(const char *replay, bool json);
