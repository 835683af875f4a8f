// A PositionSet holds packed positions, each once, in the order that they were added. Every one has
// a parent, which is the position that first led to it.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { POSITION_SET_FULL = -1 };

// This starts with `word_count` and `most_bytes`, and owns the rest.
typedef struct {
    int word_count;
    size_t most_bytes;
    uint64_t *positions;
    int *parents;
    int count;
    int capacity;
    // This table has open addressing, with two slots for each position. The low bits of a slot are
    // an index plus one, or 0. The rest are from the hash, and save most looks at a position.
    uint32_t *slots;
    uint32_t index_mask;
} PositionSet;

void position_set_free(PositionSet *set);
size_t position_set_bytes(const PositionSet *set);

// This returns the position's hash, and starts to fetch its slot. A large set is far outside the
// cache, so it is much quicker to call this for many positions before adding any.
uint64_t position_set_prepare(const PositionSet *set, const uint64_t *position);
// This returns the position's index, whether or not it is new, or else POSITION_SET_FULL.
int position_set_add(PositionSet *set, const uint64_t *position, uint64_t hash, int parent);

static inline const uint64_t *position_set_at(const PositionSet *set, int index) {
    return set->positions + (size_t)index * (size_t)set->word_count;
}

// Most positions are one word, for which these are much quicker than memcpy and memcmp.
static inline void position_copy(uint64_t *to, const uint64_t *from, int word_count) {
    to[0] = from[0];
    for (int i = 1; i < word_count; i++) {
        to[i] = from[i];
    }
}

static inline bool positions_are_equal(const uint64_t *first, const uint64_t *second,
                                       int word_count) {
    for (int i = 0; i < word_count; i++) {
        if (first[i] != second[i]) {
            return false;
        }
    }
    return true;
}
