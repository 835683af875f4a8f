// Files to choose from, such as maps and replays.
#pragma once

#include "system/files.h"

// Starts as {0}.
typedef struct {
    Path *paths;
    int count;
    int capacity;
} FileList;

enum { FILE_LIST_MOST_FILES = 1000 };

// Adds the directory's files that match the pattern, in the order of their names.
void file_list_add(FileList *files, const char *directory, const char *pattern);
void file_list_free(FileList *files);
