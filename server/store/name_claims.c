#include "store/name_claims.h"

#include "base/alloc.h"
#include "system/name.h"

#include <stdlib.h>
#include <string.h>

static Key hash_of(const char *name) {
    char skeleton[NAME_SKELETON_CAPACITY];
    name_skeleton(name, skeleton);
    return key_from_hash(skeleton, strlen(skeleton));
}

void name_claims_add(NameClaims *claims, const NamedKey *player) {
    claims->items =
        alloc_reserve(claims->items, &claims->capacity, claims->count + 1, sizeof(NameClaim));
    claims->items[claims->count++] = (NameClaim){hash_of(player->name), player->key};
}

void name_claims_remove(NameClaims *claims, const NamedKey *player) {
    Key hash = hash_of(player->name);
    for (int i = 0; i < claims->count; i++) {
        NameClaim *claim = &claims->items[i];
        if (key_equals(&claim->name_hash, &hash) && key_equals(&claim->owner, &player->key)) {
            claims->count--;
            memmove(claim, claim + 1, (size_t)(claims->count - i) * sizeof *claim);
            return;
        }
    }
}

NameOwner name_claims_find(const NameClaims *claims, const char *name) {
    Key hash = hash_of(name);
    for (int i = 0; i < claims->count; i++) {
        if (key_equals(&claims->items[i].name_hash, &hash)) {
            return (NameOwner){.found = true, .key = claims->items[i].owner};
        }
    }
    return (NameOwner){0};
}

void name_claims_free(NameClaims *claims) {
    free(claims->items);
}
