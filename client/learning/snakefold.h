// This library steps many arenas at once, for learning. docs/learning.md describes it. One thread
// at a time uses a set.
#pragma once

#include <stdint.h>

#define SNAKEFOLD_EXPORT __attribute__((visibility("default")))

enum { SNAKEFOLD_ERROR_CAPACITY = 512 };

typedef struct SnakefoldArenas SnakefoldArenas;

// The settings are a JSON object. This returns NULL on failure, with the cause in `error`.
SNAKEFOLD_EXPORT SnakefoldArenas *snakefold_create(const char *settings,
                                                   char error[SNAKEFOLD_ERROR_CAPACITY]);
SNAKEFOLD_EXPORT void snakefold_destroy(SnakefoldArenas *set);

// Each array has an entry for every snake of the caller's, arena by arena. A view is `view` rows of
// `view` bytes.
SNAKEFOLD_EXPORT void snakefold_reset(SnakefoldArenas *set, uint64_t seed, uint8_t *views);
// An action is 0 forward, 1 left or 2 right; plus 3 to boost, and plus 6 to fire.
SNAKEFOLD_EXPORT void snakefold_step(SnakefoldArenas *set, const uint8_t *actions, uint8_t *views,
                                     float *points, uint8_t *died, uint8_t *round_ended);
