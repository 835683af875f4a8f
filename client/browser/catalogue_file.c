// musl's gettext reads a catalogue through this function, which Emscripten leaves out.
#include "system/files.h"

enum { MOST_CATALOGUE_BYTES = 8 << 20 };

// NOLINTBEGIN(bugprone-reserved-identifier): the name is musl's.
const unsigned char *__map_file(const char *path, size_t *size);

// gettext keeps the contents for good.
const unsigned char *__map_file(const char *path, size_t *size) {
    Bytes contents = {0};
    if (!file_read(path, MOST_CATALOGUE_BYTES, &contents, &(Error){0})) {
        bytes_free(&contents);
        return NULL;
    }
    *size = contents.size;
    return contents.data;
}
// NOLINTEND(bugprone-reserved-identifier)
