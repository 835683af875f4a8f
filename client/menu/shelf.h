// Files to choose from, such as maps and replays.
#pragma once

#include "system/files.h"

// Starts as {0}.
typedef struct {
    Path *paths;
    int count;
    int capacity;
} Shelf;

enum { SHELF_MOST_FILES = 1000 };

// Adds the directory's files that match the pattern, in the order of their names.
void shelf_add(Shelf *shelf, const char *directory, const char *pattern);
void shelf_free(Shelf *shelf);
