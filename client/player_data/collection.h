// A Sokoban collection that the player has opened, whose levels can join their own maps.
#pragma once

#include "system/files.h"

// Each level that is shown takes a pass over the whole file.
enum { COLLECTION_MOST_BYTES = 2 << 20 };

// Starts as {0}. It owns the text.
typedef struct {
    // This is the file's name, without its folder.
    Path name;
    Bytes text;
    int count;
} Collection;

// It fails if the file has no levels.
bool collection_open(const char *path, Collection *collection, Error *error);
void collection_free(Collection *collection);

// Levels are counted from 1. The first appends the level as the text of a map.
bool collection_write_level(const Collection *collection, int level, Bytes *text, Error *error);
bool collection_keep_level(const Collection *collection, int level, Path *path, Error *error);
