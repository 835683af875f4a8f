// Who owns each name, and who is banned or muted. It is all in memory, so that joining never waits
// for a disk.
#pragma once

#include "server/sanctions.h"

enum { REGISTRY_MOST_NAMES = 1000000 };

// Starts as {0}.
typedef struct {
    // A tree of <search.h>.
    void *names;
    int name_count;
    Sanctions sanctions[SANCTION_KINDS];
} Registry;

// The caller frees the registry either way.
bool registry_load(Registry *registry, sqlite3 *database, Error *error);
void registry_free(Registry *registry);

// The key that owns the name or one that would pass for it, or NULL.
const Key *registry_owner(const Registry *registry, const char *name);
// The name has no owner. Returns false when the registry is full.
bool registry_claim(Registry *registry, const char *name, const Key *owner);

void registry_release(Registry *registry, const char *name, const Key *owner);
