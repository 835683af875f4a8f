// The names that players have taken and that the database may not have yet. It starts as {0}.
#pragma once

#include "store/store_request.h"

typedef struct {
    Key name_hash;
    Key owner;
} NameClaim;

typedef struct {
    // The earliest comes first.
    NameClaim *items;
    int count;
    int capacity;
} NameClaims;

void name_claims_add(NameClaims *claims, const NamedKey *player);
void name_claims_remove(NameClaims *claims, const NamedKey *player);
NameOwner name_claims_find(const NameClaims *claims, const char *name);
void name_claims_free(NameClaims *claims);
