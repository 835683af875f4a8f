// This keeps a bit for each cell. Reading one is far kinder to the cache than reading an array of
// integers.
#pragma once

#include "base/alloc.h"

#include <endian.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { BITS_MOST_RUN = 57 };

// The bits start clear. The caller frees them.
static inline uint8_t *bits_create(int count) {
    return alloc_zeroed((size_t)count / 8 + sizeof(uint64_t), 1);
}

static inline bool bits_get(const uint8_t *bits, int index) {
    return bits[index >> 3] >> (index & 7) & 1;
}

// The first bit of the run is the lowest of the result.
static inline uint64_t bits_get_run(const uint8_t *bits, int first, int count) {
    uint64_t word = 0;
    memcpy(&word, bits + (first >> 3), sizeof word);
    return le64toh(word) >> (first & 7) & ((1ULL << count) - 1);
}

static inline void bits_flip(uint8_t *bits, int index) {
    bits[index >> 3] ^= (uint8_t)(1 << (index & 7));
}
