#include "system/files.h"

#include "system/translate.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#ifndef __EMSCRIPTEN__
#include <sys/auxv.h>
#endif

Path path_of(const char *format, ...) {
    Path path;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    return path;
}

Path path_stem(const char *path) {
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *extension = strrchr(name, '.');
    if (!extension || extension == name) {
        return path_of("%s", name);
    }
    return path_of("%.*s", (int)(extension - name), name);
}

Path path_folder(const char *path) {
    Path copy = path_of("%s", path);
    return path_of("%s", dirname(copy.text));
}

Path path_numbered(const char *path, int number) {
    const char *dot = strrchr(path, '.');
    const char *ending = dot && !strchr(dot, '/') ? dot : path + strlen(path);
    return path_of("%.*s-%d%s", (int)(ending - path), path, number, ending);
}

Path path_from(const char *directory, const char *typed) {
    if (strncmp(typed, "~/", 2) == 0 && getenv("HOME")) {
        return path_of("%s%s", getenv("HOME"), typed + 1);
    }
    if (typed[0] == '/' || !directory[0]) {
        return path_of("%s", typed);
    }
    return path_of("%s/%s", directory, typed);
}

bool path_list_next(const char **list, Path *item) {
    *list += strspn(*list, ", \t");
    const char *start = *list;
    // A file's name may have a comma in it.
    bool is_one_file = strchr(start, '.') && access(start, F_OK) == 0;
    size_t size = is_one_file ? strlen(start) : strcspn(start, ",");
    *list += size;
    while (size > 0 && strchr(" \t", start[size - 1])) {
        size--;
    }
    *item = path_of("%.*s", (int)size, start);
    return size > 0;
}

Path path_beside_program(const char *relative) {
#ifdef __EMSCRIPTEN__
    return path_of("/%s", relative);
#else
    Path program = {0};
    // A container may have no /proc.
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the library gives the address as a number.
    const char *started_as = (const char *)getauxval(AT_EXECFN);
    if (!realpath("/proc/self/exe", program.text) && !realpath(started_as, program.text)) {
        return path_of("%s", relative);
    }
    return path_of("%s/%s", dirname(program.text), relative);
#endif
}

Path path_for_user(UserDirectory directory, const char *relative) {
    static const char *const VARIABLES[] = {"XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"};
    static const char *const DEFAULTS[] = {".local/share", ".cache", ".config"};
    const char *base = getenv(VARIABLES[directory]);
    if (base && base[0] == '/') {
        return path_of("%s/snakefold/%s", base, relative);
    }
    const char *home = getenv("HOME");
    return path_of("%s/%s/snakefold/%s", home ? home : ".", DEFAULTS[directory], relative);
}

bool directory_create(const char *path, Error *error) {
    size_t size = strlen(path);
    for (size_t end = 1; end <= size; end++) {
        if (end < size && path[end] != '/') {
            continue;
        }
        Path parent = path_of("%.*s", (int)end, path);
        if (mkdir(parent.text, 0700) != 0 && errno != EEXIST) {
            return FAIL(error, _("cannot create %s: %s"), parent.text, strerror(errno));
        }
    }
    return true;
}

void directory_sync(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

bool path_claim(const char *path, Error *error) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0 || access(path, W_OK) != 0 || flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
        return FAIL(error, _("cannot use %s: %s"), path,
                    errno == EWOULDBLOCK ? "another server is using it" : strerror(errno));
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
    if (contents->size > most_bytes) {
        return FAIL(error, _("%s: the file is over the limit of %zu bytes"), path, most_bytes);
    }
    return true;
}

bool file_read_text(const char *path, size_t most_bytes, Bytes *contents, Error *error) {
    if (!file_read(path, most_bytes, contents, error)) {
        return false;
    }
    bytes_put_fixed(contents, 0, 1);
    if (strncmp((const char *)contents->data, "\xEF\xBB\xBF", 3) == 0) {
        bytes_drop_front(contents, 3);
    }
    return true;
}

static bool write_all(int descriptor, const uint8_t *data, size_t size) {
    while (size > 0) {
        ssize_t written = write(descriptor, data, size);
        if (written < 0) {
            return false;
        }
        data += written;
        size -= (size_t)written;
    }
    return true;
}

// FAT has no links, and NFS cannot rename without replacing.
static bool rename_unless_taken(const char *from, const char *to) {
#ifdef __EMSCRIPTEN__
    return access(to, F_OK) == 0 || rename(from, to) == 0;
#else
    if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0) {
        return true;
    }
    if (errno == EINVAL && link(from, to) == 0) {
        return true;
    }
    return errno == EEXIST;
#endif
}

Path path_of_draft(const char *path) {
    return path_of("%s" DRAFT_MARK "XXXXXX", path);
}

static bool write_whole(const char *path, const void *data, size_t size, bool replace,
                        Error *error) {
    Path draft = path_of_draft(path);
    int descriptor = mkostemp(draft.text, O_CLOEXEC);
    if (descriptor < 0) {
        return FAIL(error, _("cannot write %s: %s"), path, strerror(errno));
    }
    bool good = write_all(descriptor, data, size) && fsync(descriptor) == 0;
    if (good) {
        good = replace ? rename(draft.text, path) == 0 : rename_unless_taken(draft.text, path);
    }
    if (!good) {
        error_format(error, _("cannot write %s: %s"), path, strerror(errno));
    }
    close(descriptor);
    unlink(draft.text);
    return good;
}

bool file_create_whole(const char *path, const void *data, size_t size, Error *error) {
    return write_whole(path, data, size, false, error);
}

bool file_replace(const char *path, const void *data, size_t size, Error *error) {
    Path target;
    if (!realpath(path, target.text)) {
        return write_whole(path, data, size, true, error);
    }
    if (access(target.text, R_OK) != 0) {
        return FAIL(error, _("%s cannot be read, so it is left alone: %s"), path, strerror(errno));
    }
    return write_whole(target.text, data, size, true, error);
}

bool file_set_aside(const char *path, Error *error) {
    Path target;
    struct stat status;
    if (!realpath(path, target.text) || stat(target.text, &status) != 0 ||
        !S_ISREG(status.st_mode) || status.st_size == 0) {
        return true;
    }
    Path aside;
    int number = 0;
    do {
        aside = path_of("%s.~%d~", target.text, ++number);
    } while (lstat(aside.text, &status) == 0);
    if (rename(target.text, aside.text) != 0) {
        return FAIL(error, _("%s exists, and cannot be set aside: %s"), path, strerror(errno));
    }
    return true;
}

bool file_append(const char *path, const void *data, size_t size, Error *error) {
    int descriptor = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        return FAIL(error, _("cannot write %s: %s"), path, strerror(errno));
    }
    off_t before = lseek(descriptor, 0, SEEK_END);
    bool good = write_all(descriptor, data, size);
    if (!good) {
        error_format(error, _("cannot write %s: %s"), path, strerror(errno));
        if (ftruncate(descriptor, before) != 0) {
            error_format(error, _("%s, and a part of what was added may remain"), error->text);
        }
    }
    // A network file system may report a failed write only now.
    if (close(descriptor) != 0 && good) {
        return FAIL(error, _("cannot write %s: %s"), path, strerror(errno));
    }
    return good;
}

int64_t file_size(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 ? file.st_size : -1;
}

void descriptors_raise_limit(void) {
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}
