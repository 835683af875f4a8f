// Who owns each name. It is all in memory, so that joining never waits for a disk.
#pragma once

#include "net/keys.h"
#include "store/database.h"

enum { NAME_OWNERS_MOST_NAMES = 1000000 };

// Starts as {0}.
typedef struct {
    // A tree of <search.h>.
    void *names;
    int name_count;
} NameOwners;

// The caller frees the table either way.
bool name_owners_load(NameOwners *owners, sqlite3 *database, Error *error);
void name_owners_free(NameOwners *owners);

// The key that owns the name or one that would pass for it, or NULL.
const Key *name_owners_owner(const NameOwners *owners, const char *name);
// The name has no owner. Returns false when the table is full.
bool name_owners_claim(NameOwners *owners, const char *name, const Key *owner);

void name_owners_release(NameOwners *owners, const char *name, const Key *owner);
