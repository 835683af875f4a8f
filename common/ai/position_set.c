#include "ai/position_set.h"

#include "base/alloc.h"
#include "base/numbers.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 256, MOST_POSITIONS = 1 << 30, HASHES_AHEAD = 32 };

void position_set_free(PositionSet *set) {
    free(set->positions);
    free(set->parents);
    free(set->slots);
}

static size_t bytes_for_each(const PositionSet *set) {
    return (size_t)set->word_count * sizeof(uint64_t) + sizeof(int) + 2 * sizeof(uint32_t);
}

size_t position_set_bytes(const PositionSet *set) {
    return (size_t)set->capacity * bytes_for_each(set);
}

static size_t slot_count(const PositionSet *set) {
    return 2 * (size_t)set->capacity;
}

static size_t first_slot(const PositionSet *set, uint64_t hash) {
    return (size_t)((hash >> 32) * slot_count(set) >> 32);
}

static size_t next_slot(const PositionSet *set, size_t slot) {
    return slot + 1 == slot_count(set) ? 0 : slot + 1;
}

static uint32_t tag_of(const PositionSet *set, uint64_t hash) {
    return (uint32_t)hash & ~set->index_mask;
}

uint64_t position_set_prepare(const PositionSet *set, const uint64_t *position) {
    uint64_t hash = 0;
    for (int i = 0; i < set->word_count; i++) {
        hash = mix64(hash ^ position[i]);
    }
    if (set->slots) {
        __builtin_prefetch(&set->slots[first_slot(set, hash)]);
    }
    return hash;
}

static void fill_slots(PositionSet *set) {
    uint64_t hashes[HASHES_AHEAD];
    for (int first = 0; first < set->count; first += HASHES_AHEAD) {
        int count = min_int(HASHES_AHEAD, set->count - first);
        for (int i = 0; i < count; i++) {
            hashes[i] = position_set_prepare(set, position_set_at(set, first + i));
        }
        for (int i = 0; i < count; i++) {
            size_t slot = first_slot(set, hashes[i]);
            while (set->slots[slot]) {
                slot = next_slot(set, slot);
            }
            set->slots[slot] = tag_of(set, hashes[i]) | (uint32_t)(first + i + 1);
        }
    }
}

// This returns false at the memory limit.
static bool grow(PositionSet *set) {
    size_t most = set->most_bytes / bytes_for_each(set);
    size_t wanted = set->capacity ? 2 * (size_t)set->capacity : FIRST_CAPACITY;
    if (wanted > most) {
        wanted = most;
    }
    if (wanted <= (size_t)set->count || wanted > MOST_POSITIONS) {
        return false;
    }
    free(set->slots);
    set->capacity = (int)wanted;
    set->positions =
        alloc_resize(set->positions, wanted, (size_t)set->word_count * sizeof(uint64_t));
    set->parents = alloc_resize(set->parents, wanted, sizeof(int));
    set->slots = alloc_zeroed(slot_count(set), sizeof(uint32_t));
    while (set->index_mask < wanted) {
        set->index_mask = set->index_mask << 1 | 1;
    }
    fill_slots(set);
    return true;
}

int position_set_add(PositionSet *set, const uint64_t *position, uint64_t hash, int parent) {
    if (set->count == set->capacity && !grow(set)) {
        return POSITION_SET_FULL;
    }
    uint32_t tag = tag_of(set, hash);
    size_t slot = first_slot(set, hash);
    for (; set->slots[slot]; slot = next_slot(set, slot)) {
        int index = (int)(set->slots[slot] & set->index_mask) - 1;
        if ((set->slots[slot] & ~set->index_mask) == tag &&
            positions_are_equal(position_set_at(set, index), position, set->word_count)) {
            return index;
        }
    }
    int index = set->count++;
    position_copy(set->positions + (size_t)index * (size_t)set->word_count, position,
                  set->word_count);
    set->parents[index] = parent;
    set->slots[slot] = tag | (uint32_t)(index + 1);
    return index;
}
