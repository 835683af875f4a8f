#include "system/files.h"

#include <errno.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

Path path_of(const char *format, ...) {
    Path path;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    return path;
}

Path path_beside_program(const char *relative) {
    Path program = {0};
    if (readlink("/proc/self/exe", program.text, sizeof program.text - 1) < 0) {
        return path_of("%s", relative);
    }
    return path_of("%s/%s", dirname(program.text), relative);
}

Path path_for_user(UserDirectory directory, const char *relative) {
    const char *base = getenv(directory == USER_DATA ? "XDG_DATA_HOME" : "XDG_CACHE_HOME");
    if (base && base[0] == '/') {
        return path_of("%s/snakefold/%s", base, relative);
    }
    const char *home = getenv("HOME");
    return path_of("%s/%s/snakefold/%s", home ? home : ".",
                   directory == USER_DATA ? ".local/share" : ".cache", relative);
}

bool directory_create(const char *path, Error *error) {
    size_t size = strlen(path);
    for (size_t end = 1; end <= size; end++) {
        if (end < size && path[end] != '/') {
            continue;
        }
        Path parent = path_of("%.*s", (int)end, path);
        if (mkdir(parent.text, 0700) != 0 && errno != EEXIST) {
            return FAIL(error, "cannot create %s: %s", parent.text, strerror(errno));
        }
    }
    return true;
}

bool file_read(const char *path, size_t most_bytes, Bytes *contents, Error *error) {
    FILE *file = fopen(path, "rbe");
    if (!file) {
        return FAIL(error, "%s: %s", path, strerror(errno));
    }
    uint8_t block[16384];
    while (contents->size <= most_bytes && !feof(file) && !ferror(file)) {
        bytes_append(contents, block, fread(block, 1, sizeof block, file));
    }
    int cause = ferror(file) ? errno : 0;
    fclose(file);
    if (cause) {
        return FAIL(error, "%s: %s", path, strerror(cause));
    }
    return contents->size <= most_bytes ||
           FAIL(error, "%s: the file is over the limit of %zu bytes", path, most_bytes);
}
