// Keys that the operator has named: the moderators, and who may join.
#pragma once

#include "net/keys.h"

enum { MOST_LISTED_KEYS = 100000 };

// Starts as {0}. Sorted.
typedef struct {
    Key *keys;
    int count;
    int capacity;
} KeyList;

typedef struct {
    KeyList moderators;
    // With this set, only the allowed and the moderators may join.
    bool is_limited;
    KeyList allowed;
} Access;

// `items` has commas between keys, or files with a key at the start of each line. A file's path is
// taken from `base`. The caller frees the list either way.
bool key_list_load(KeyList *list, const char *items, const char *base, Error *error);
bool key_list_has(const KeyList *list, const Key *key);

void access_free(Access *access);
bool access_allows(const Access *access, const Key *key);
