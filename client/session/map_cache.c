#include "session/map_cache.h"

#include "mapfile/map_text.h"
#include "system/files.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static Path path_of_map(const char *directory, const Key *hash) {
    return path_of("%s/%s.map", directory, key_text(hash).text);
}

bool map_cache_read(const char *directory, const Key *hash, Bytes *text) {
    Path path = path_of_map(directory, hash);
    Error ignored;
    if (!file_read(path.text, MAP_MOST_BYTES, text, &ignored)) {
        return false;
    }
    utimensat(AT_FDCWD, path.text, NULL, 0);
    Key found = key_from_hash(text->data, text->size);
    return key_equals(&found, hash);
}

static bool is_cached_map(const char *name) {
    size_t digits = strspn(name, "0123456789abcdef");
    return digits == 2 * (size_t)KEY_BYTES && strcmp(name + digits, ".map") == 0;
}

static void forget_oldest_if_full(const char *directory) {
    DIR *listing = opendir(directory);
    if (!listing) {
        return;
    }
    Path oldest = {0};
    time_t oldest_use = 0;
    int count = 0;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        struct stat file;
        if (!is_cached_map(entry->d_name) ||
            fstatat(dirfd(listing), entry->d_name, &file, 0) != 0) {
            continue;
        }
        count++;
        if (count == 1 || file.st_mtime < oldest_use) {
            oldest = path_of("%s/%s", directory, entry->d_name);
            oldest_use = file.st_mtime;
        }
    }
    closedir(listing);
    if (count >= MAP_CACHE_MOST_MAPS) {
        unlink(oldest.text);
    }
}

void map_cache_write(const char *directory, const Key *hash, const Bytes *text) {
    Path path = path_of_map(directory, hash);
    Error ignored;
    forget_oldest_if_full(directory);
    if (!directory_create(directory, &ignored)) {
        return;
    }
    // It does not wait for the disk, since a damaged copy is noticed and fetched again.
    FILE *file = fopen(path.text, "wbe");
    if (file) {
        fwrite(text->data, 1, text->size, file);
        fclose(file);
    }
}
