#include "harness/parsers.h"

#include "net/keys.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void parsers_run(Parser *const *parsers, int count, const uint8_t *data, size_t size) {
    if (!keys_start(&(Error){0})) {
        abort();
    }
    if (size == 0) {
        return;
    }
    // The copy has no spare room, so that a read past its terminator is caught.
    char *input = calloc(size, 1);
    if (!input) {
        abort();
    }
    memcpy(input, data + 1, size - 1);
    parsers[data[0] % count](input, size - 1);
    free(input);
}

// It is in memory, where waiting for the disk costs nothing.
Path scratch_folder_create(void) {
    Path folder = path_of("/dev/shm/snakefold-fuzz-XXXXXX");
    if (!mkdtemp(folder.text)) {
        abort();
    }
    setenv("XDG_DATA_HOME", folder.text, true);
    setenv("XDG_CONFIG_HOME", folder.text, true);
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

void scratch_folder_remove(const Path *folder) {
    enum { MOST_OPEN_FOLDERS = 8 };
    nftw(folder->text, remove_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
