#include "net/rate_limit.h"

#include "base/alloc.h"

#include <sodium.h>
#include <stdlib.h>

enum { TABLE_ENTRIES = 1 << 16 };

bool rate_allows(Rate rate, Nanos *paid_until, Nanos now) {
    Nanos after = (*paid_until > now ? *paid_until : now) + rate.interval;
    if (after - now > rate.interval * rate.burst) {
        return false;
    }
    *paid_until = after;
    return true;
}

void rate_table_init(RateTable *table) {
    table->paid_until = alloc_zeroed(TABLE_ENTRIES, sizeof(Nanos));
    crypto_shorthash_keygen(table->salt);
}

void rate_table_free(RateTable *table) {
    free(table->paid_until);
}

Nanos *rate_table_entry(RateTable *table, const void *key, size_t size) {
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, key, size, table->salt);
    return &table->paid_until[hash[0] << 8 | hash[1]];
}
