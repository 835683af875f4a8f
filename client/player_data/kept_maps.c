#include "player_data/kept_maps.h"

#include "base/alloc.h"
#include "mapfile/map_rewrite.h"
#include "net/keys.h"
#include "platform/shell.h"
#include "system/translate.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

Path kept_maps_folder(void) {
    return path_for_user(USER_DATA, "maps");
}

static FileList own_maps(void) {
    FileList files = {0};
    file_list_add(&files, kept_maps_folder().text, "*.map");
    return files;
}

typedef struct {
    const char *path;
    struct timespec changed;
} DatedFile;

static int compare_ages(const void *first, const void *second) {
    const DatedFile *a = first;
    const DatedFile *b = second;
    if (a->changed.tv_sec != b->changed.tv_sec) {
        return a->changed.tv_sec > b->changed.tv_sec ? -1 : 1;
    }
    if (a->changed.tv_nsec != b->changed.tv_nsec) {
        return a->changed.tv_nsec > b->changed.tv_nsec ? -1 : 1;
    }
    return strverscmp(a->path, b->path);
}

FileList kept_maps_list(void) {
    FileList by_name = own_maps();
    size_t count = (size_t)by_name.count;
    DatedFile *dated = alloc_zeroed(count, sizeof *dated);
    for (size_t i = 0; i < count; i++) {
        struct stat status;
        dated[i].path = by_name.paths[i].text;
        if (stat(dated[i].path, &status) == 0) {
            dated[i].changed = status.st_mtim;
        }
    }
    qsort(dated, count, sizeof *dated, compare_ages);
    FileList files = {.paths = alloc_zeroed(count, sizeof(Path)),
                      .count = by_name.count,
                      .capacity = by_name.count};
    for (size_t i = 0; i < count; i++) {
        files.paths[i] = path_of("%s", dated[i].path);
    }
    free(dated);
    file_list_free(&by_name);
    return files;
}

bool kept_maps_check_room(int count, Error *error) {
    FileList files = own_maps();
    bool has_room = files.count + count <= FILE_LIST_MOST_FILES;
    file_list_free(&files);
    if (!has_room) {
        return FAIL(error, _("There is room for %d maps. Delete some first."),
                    FILE_LIST_MOST_FILES);
    }
    return true;
}

static bool holds(const Path *path, const Bytes *text) {
    if (file_size(path->text) != (int64_t)text->size) {
        return false;
    }
    Bytes found = {0};
    bool same =
        file_read(path->text, text->size, &found, &(Error){0}) && bytes_are_equal(&found, text);
    bytes_free(&found);
    return same;
}

static bool is_free_or_same(const Path *path, const Bytes *text) {
    return file_size(path->text) < 0 || holds(path, text);
}

Text kept_maps_stem(const char *title) {
    enum { LONGEST_STEM = 40 };
    Text stem = {0};
    int size = 0;
    for (; *title && size < LONGEST_STEM; title++) {
        if (isalnum((unsigned char)*title)) {
            stem.text[size++] = (char)tolower((unsigned char)*title);
        } else if ((*title == ' ' || *title == '-') && size > 0) {
            stem.text[size++] = '-';
        }
    }
    return size > 0 ? stem : text_of("map");
}

static Path place_under(const char *stem, const Bytes *text) {
    Path folder = kept_maps_folder();
    Key hash = key_from_hash(text->data, text->size);
    Path hashed = path_of("%s/%s-%.8s.map", folder.text, stem, key_text(&hash).text);
    Path path = path_of("%s/%s.map", folder.text, stem);
    // The player may have changed the file that has the hash in its name, too.
    for (int number = 1; !is_free_or_same(&path, text); number++) {
        path = number == 1 ? hashed : path_numbered(hashed.text, number);
    }
    return path;
}

Path kept_maps_place(const char *title, const Bytes *text) {
    return place_under(kept_maps_stem(title).text, text);
}

static bool create(const Path *path, const Bytes *text, Error *error) {
    if (!directory_create(kept_maps_folder().text, error) ||
        !file_create_whole(path->text, text->data, text->size, error)) {
        return false;
    }
    if (IN_BROWSER) {
        shell_note_progress();
    }
    return true;
}

bool kept_maps_add(const char *title, const Bytes *text, Path *path, Error *error) {
    *path = kept_maps_place(title, text);
    return create(path, text, error);
}

// A comma parts the maps in a list, and a # parts a quest's stem from its hash.
static bool is_plain_stem(const char *stem) {
    enum { LONGEST_GIVEN_STEM = 200 };
    return stem[0] && stem[0] != '.' && strlen(stem) <= LONGEST_GIVEN_STEM &&
           !strpbrk(stem, "/,#") && text_is_printable(stem);
}

static bool add_unless_among(const FileList *files, const char *stem, const Bytes *text, Path *path,
                             Error *error) {
    for (int i = 0; i < files->count; i++) {
        if (holds(&files->paths[i], text)) {
            *path = files->paths[i];
            return true;
        }
    }
    *path = is_plain_stem(stem) ? place_under(stem, text) : kept_maps_place(stem, text);
    return create(path, text, error);
}

bool kept_maps_add_file(const char *stem, const Bytes *text, Path *path, Error *error) {
    FileList files = own_maps();
    bool good = add_unless_among(&files, stem, text, path, error);
    file_list_free(&files);
    return good;
}

static Path unused_path_like(const Path *wanted) {
    Path path = *wanted;
    for (int number = 2; file_size(path.text) >= 0; number++) {
        path = path_numbered(wanted->text, number);
    }
    return path;
}

bool kept_maps_add_new(const char *title, const Bytes *text, Path *path, Error *error) {
    Path wanted = path_of("%s/%s.map", kept_maps_folder().text, kept_maps_stem(title).text);
    *path = unused_path_like(&wanted);
    return create(path, text, error);
}

bool kept_maps_copy(const Path *original, Path *copy, Error *error) {
    *copy = unused_path_like(original);
    Bytes text = {0};
    Bytes renamed = {0};
    Map map = {0};
    bool good = kept_maps_check_room(1, error) &&
                file_read(original->text, MAP_MOST_BYTES, &text, error) &&
                map_parse_unchecked(original->text, text.data, text.size, &map, error);
    if (good) {
        text_copy_printable(map.name, sizeof map.name, text_of(_("Copy of %s"), map.name).text);
        map_rewrite(copy->text, &text, &map, &renamed);
        good = create(copy, &renamed, error);
    }
    map_free(&map);
    bytes_free(&text);
    bytes_free(&renamed);
    return good;
}

bool kept_maps_delete(const Path *path, Error *error) {
    if (remove(path->text) != 0) {
        return FAIL(error, _("%s cannot be deleted: %s"), path->text, strerror(errno));
    }
    return true;
}

json_t *kept_maps_export(void) {
    json_t *maps = json_object();
    FileList files = own_maps();
    for (int i = 0; i < files.count; i++) {
        Bytes text = {0};
        if (file_read(files.paths[i].text, MAP_MOST_BYTES, &text, &(Error){0})) {
            json_object_set_new(maps, path_stem(files.paths[i].text).text,
                                json_stringn((const char *)text.data, text.size));
        }
        bytes_free(&text);
    }
    file_list_free(&files);
    return maps;
}

bool kept_maps_import(json_t *maps, Error *error) {
    if (json_object_size(maps) > FILE_LIST_MOST_FILES) {
        return FAIL(error, _("the identity has more than %d maps"), FILE_LIST_MOST_FILES);
    }
    FileList files = own_maps();
    bool good = true;
    for (void *map = json_object_iter(maps); map && good; map = json_object_iter_next(maps, map)) {
        const json_t *value = json_object_iter_value(map);
        Bytes text = {0};
        bytes_append(&text, json_string_value(value), json_string_length(value));
        if (text.size > 0) {
            good = add_unless_among(&files, json_object_iter_key(map), &text, &(Path){0}, error);
        }
        bytes_free(&text);
    }
    file_list_free(&files);
    return good;
}
