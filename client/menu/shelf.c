#include "menu/shelf.h"

#include "base/alloc.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>

void shelf_add(Shelf *shelf, const char *directory, const char *pattern) {
    struct dirent **entries = NULL;
    int count = scandir(directory, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        if (shelf->count < SHELF_MOST_FILES &&
            fnmatch(pattern, entries[i]->d_name, FNM_PERIOD | FNM_CASEFOLD) == 0) {
            shelf->paths =
                alloc_reserve(shelf->paths, &shelf->capacity, shelf->count + 1, sizeof(Path));
            shelf->paths[shelf->count++] = path_of("%s/%s", directory, entries[i]->d_name);
        }
        free(entries[i]);
    }
    free(entries);
}

void shelf_free(Shelf *shelf) {
    free(shelf->paths);
    *shelf = (Shelf){0};
}
