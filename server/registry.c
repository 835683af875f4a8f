#include "server/registry.h"

#include "base/alloc.h"
#include "system/log.h"
#include "system/name.h"
#include "system/text.h"

#include <arpa/inet.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

enum { REASON_CAPACITY = 161 };

// Both start with the key of their tree: a hash of the name's skeleton, or of who is banned.
typedef struct {
    Key hash;
    Key owner;
} OwnedName;

typedef struct {
    Key hash;
    char reason[REASON_CAPACITY];
} Ban;

static int compare_hashes(const void *first, const void *second) {
    return memcmp(first, second, sizeof(Key));
}

static const void *find(void *const *tree, Key hash) {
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

const Key *registry_owner(const Registry *registry, const char *name) {
    const OwnedName *owned = find(&registry->names, hash_of_name(name));
    return owned ? &owned->owner : NULL;
}

bool registry_claim(Registry *registry, const char *name, const Key *owner) {
    if (registry->name_count == REGISTRY_MOST_NAMES) {
        return false;
    }
    insert(&registry->names, &(OwnedName){hash_of_name(name), *owner}, sizeof(OwnedName));
    registry->name_count++;
    return true;
}

const char *registry_ban(const Registry *registry, const char *who) {
    const Ban *ban = find(&registry->bans, key_from_hash(who, strlen(who)));
    return ban ? ban->reason : NULL;
}

// Skeletons are worked out afresh, so that a later release can know more look-alikes.
static void take_name(Registry *registry, const char *name, const char *key) {
    Key owner;
    if (!key_from_text(key, &owner)) {
        log_line("warning: ignoring the name '%s', whose key is not 64 hexadecimal digits", name);
    } else if (!registry_owner(registry, name)) {
        registry_claim(registry, name, &owner);
    }
}

static void take_ban(Registry *registry, const char *who, const char *reason) {
    Key key;
    struct in_addr address;
    if (!key_from_text(who, &key) && inet_pton(AF_INET, who, &address) != 1) {
        log_line("warning: ignoring the ban of '%s', which is neither a key nor an address", who);
    } else if (!registry_ban(registry, who)) {
        Ban ban = {key_from_hash(who, strlen(who))};
        text_copy_printable(ban.reason, sizeof ban.reason, reason);
        insert(&registry->bans, &ban, sizeof ban);
    }
}

bool registry_load(Registry *registry, sqlite3 *database, Error *error) {
    Sql sql = {database, error};
    for (bool row = sql_run(&sql, "SELECT name, key FROM names ORDER BY id", ""); row;
         row = sql_next_row(&sql)) {
        take_name(registry, sql_text(&sql, 0), sql_text(&sql, 1));
    }
    for (bool row = sql_run(&sql, "SELECT lower(trim(who)), reason FROM bans", ""); row;
         row = sql_next_row(&sql)) {
        take_ban(registry, sql_text(&sql, 0), sql_text(&sql, 1));
    }
    return sql_finish(&sql);
}

void registry_free(Registry *registry) {
    tdestroy(registry->names, free);
    tdestroy(registry->bans, free);
    *registry = (Registry){0};
}
