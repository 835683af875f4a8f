// Bans and mutes: of a key or a range of addresses, for good or until a time.
#pragma once

#include "net/host.h"
#include "protocol/notice.h"
#include "store/database.h"
#include "store/store_request.h"

enum { MOST_SANCTIONS = 100000 };

typedef struct {
    bool is_key;
    Key key;
    // With only its first `bits` set.
    Host network;
    int bits;
} SanctionTarget;

// A key in hexadecimal, an address, or a range such as 192.0.2.0/24.
bool target_parse(const char *text, SanctionTarget *target);
KeyText target_text(const SanctionTarget *target);
bool target_covers(const SanctionTarget *target, const Key *key, Host address);

typedef struct {
    SanctionTarget target;
    char reason[REASON_CAPACITY];
    // 0 for never.
    int64_t expires_unix;
} Sanction;

// Starts as {0}.
typedef struct {
    Sanction *items;
    int count;
    int capacity;
    // A hash table of their places plus one, by target, and the sizes of range that are among them.
    int *slots;
    bool has_bits[HOST_BITS + 1];
} Sanctions;

void sanctions_free(Sanctions *list);

bool sanction_is_in_force(const Sanction *sanction);
// What the player is told.
Notice sanction_notice(SanctionKind kind, const Sanction *sanction);

// Adds those in force. The caller frees the list either way.
bool sanctions_load(Sanctions *list, SanctionKind kind, Database *database, Error *error);
// One in force, or NULL.
const Sanction *sanctions_find(const Sanctions *list, const Key *key, Host address);
// Returns false when the list is full.
bool sanctions_add(Sanctions *list, const Sanction *sanction);
// Drops those of exactly this target. Returns whether one was in force.
bool sanctions_lift(Sanctions *list, const SanctionTarget *target);
