#include "clients/name_owners.h"

#include "base/alloc.h"
#include "system/log.h"
#include "system/name.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

// The hash, of the name's skeleton, is the key of the tree.
typedef struct {
    Key hash;
    Key owner;
} OwnedName;

static int compare_hashes(const void *first, const void *second) {
    return memcmp(first, second, sizeof(Key));
}

static void *find(void *const *tree, Key hash) {
    void **node = tfind(&hash, tree, compare_hashes);
    return node ? *node : NULL;
}

static void insert(void **tree, const void *entry, size_t size) {
    if (!tsearch(memcpy(alloc_zeroed(1, size), entry, size), tree, compare_hashes)) {
        abort();
    }
}

static Key hash_of_name(const char *name) {
    char skeleton[NAME_SKELETON_CAPACITY];
    name_skeleton(name, skeleton);
    return key_from_hash(skeleton, strlen(skeleton));
}

const Key *name_owners_owner(const NameOwners *owners, const char *name) {
    const OwnedName *owned = find(&owners->names, hash_of_name(name));
    return owned ? &owned->owner : NULL;
}

bool name_owners_claim(NameOwners *owners, const char *name, const Key *owner) {
    if (owners->name_count == NAME_OWNERS_MOST_NAMES) {
        return false;
    }
    insert(&owners->names, &(OwnedName){hash_of_name(name), *owner}, sizeof(OwnedName));
    owners->name_count++;
    return true;
}

void name_owners_release(NameOwners *owners, const char *name, const Key *owner) {
    OwnedName *owned = find(&owners->names, hash_of_name(name));
    if (owned && key_equals(&owned->owner, owner)) {
        tdelete(owned, &owners->names, compare_hashes);
        free(owned);
        owners->name_count--;
    }
}

// Skeletons are worked out afresh, so that a later release can know more look-alikes.
static void take_name(NameOwners *owners, const char *name, const char *key) {
    Key owner;
    if (!key_from_text(key, &owner)) {
        log_line("warning: ignoring the name '%s', whose key is not 64 hexadecimal digits", name);
    } else if (!name_owners_owner(owners, name)) {
        name_owners_claim(owners, name, &owner);
    }
}

bool name_owners_load(NameOwners *owners, sqlite3 *database, Error *error) {
    Sql sql = {database, error};
    for (bool row = sql_run(&sql, "SELECT name, key FROM names ORDER BY id", ""); row;
         row = sql_next_row(&sql)) {
        take_name(owners, sql_text(&sql, 0), sql_text(&sql, 1));
    }
    return sql_finish(&sql);
}

void name_owners_free(NameOwners *owners) {
    tdestroy(owners->names, free);
    *owners = (NameOwners){0};
}
