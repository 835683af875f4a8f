// These are small integer helpers, and the seeded random generator (SplitMix64).
#pragma once

#include <stdint.h>

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high) {
    return min_int(max_int(value, low), high);
}

// This scrambles all 64 bits, one to one. State hashes use it, so it is part of the protocol.
static inline uint64_t mix64(uint64_t value) {
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9ULL;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBULL;
    return value ^ (value >> 31);
}

typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_next(Random *random) {
    random->state += 0x9E3779B97F4A7C15ULL;
    return mix64(random->state);
}

// The result is in [0, bound).
static inline int random_below(Random *random, int bound) {
    return (int)(((random_next(random) >> 32) * (uint64_t)bound) >> 32);
}
