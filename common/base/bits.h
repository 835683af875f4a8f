// This keeps a bit for each cell. Reading one is far kinder to the cache than reading an array of
// integers.
#pragma once

#include "base/alloc.h"

#include <stdbool.h>
#include <stdint.h>

// The bits start clear. The caller frees them.
static inline uint8_t *bits_create(int count) {
    return alloc_zeroed((size_t)count / 8 + 1, 1);
}

static inline bool bits_get(const uint8_t *bits, int index) {
    return bits[index >> 3] >> (index & 7) & 1;
}

static inline void bits_flip(uint8_t *bits, int index) {
    bits[index >> 3] ^= (uint8_t)(1 << (index & 7));
}
