#include "platform/file_list.h"

#include "base/alloc.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>

void file_list_add(FileList *files, const char *directory, const char *pattern) {
    struct dirent **entries = NULL;
    int count = scandir(directory, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        if (files->count < FILE_LIST_MOST_FILES &&
            fnmatch(pattern, entries[i]->d_name, FNM_PERIOD | FNM_CASEFOLD) == 0) {
            files->paths =
                alloc_reserve(files->paths, &files->capacity, files->count + 1, sizeof(Path));
            files->paths[files->count++] = path_of("%s/%s", directory, entries[i]->d_name);
        }
        free(entries[i]);
    }
    free(entries);
}

void file_list_free(FileList *files) {
    free(files->paths);
    *files = (FileList){0};
}
