#include "editor/map_file.h"

#include "base/numbers.h"
#include "mapfile/map_compare.h"
#include "mapfile/map_rewrite.h"
#include "player_data/kept_maps.h"

#include <sys/stat.h>

enum { NO_REVISION = -1 };

static Path last_edited_note(void) {
    return path_for_user(USER_DATA, "last-edited");
}

Path map_file_last_edited(void) {
    Bytes text = {0};
    Path path = {0};
    if (file_read_text(last_edited_note().text, PATH_MAX - 1, &text, &(Error){0})) {
        path = path_of("%s", (const char *)text.data);
    }
    bytes_free(&text);
    return path;
}

// The note only saves the player a press, so a failure to write it is not worth a message.
static void note_last_edited(const Path *path) {
    if (strcmp(map_file_last_edited().text, path->text) != 0 &&
        directory_create(path_folder(last_edited_note().text).text, &(Error){0})) {
        file_replace(last_edited_note().text, path->text, strlen(path->text), &(Error){0});
    }
}

static uint64_t stamp_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return 0;
    }
    uint64_t changed = (uint64_t)status.st_mtim.tv_sec * SECOND + (uint64_t)status.st_mtim.tv_nsec;
    return mix64(mix64(changed) + (uint64_t)status.st_size) + status.st_ino;
}

static void assign(Bytes *to, const Bytes *from) {
    to->size = 0;
    bytes_append(to, from->data, from->size);
}

bool map_file_open(MapFile *file, const char *path, Bytes *copy, Error *error) {
    file->path = path_of("%s", path);
    file->original = *copy;
    *copy = (Bytes){0};
    if (path[0] && file_size(path) >= 0) {
        file->stamp = stamp_of(path);
        if (!file_read(path, MAP_MOST_BYTES, &file->on_disk, error)) {
            return false;
        }
        assign(&file->original, &file->on_disk);
    }
    if (file->original.size == 0) {
        return true;
    }
    Map map;
    if (!map_parse_unchecked(path[0] ? path : _("My map"), file->original.data, file->original.size,
                             &map, error)) {
        return false;
    }
    *file->document = document_of(&map);
    if (path[0]) {
        note_last_edited(&file->path);
    }
    return true;
}

void map_file_start_over(MapFile *file, Map *map) {
    Document *document = file->document;
    if (document->step_count > 0 || file->original.size > 0) {
        document_replace(document, map);
        return;
    }
    // Nothing has been drawn yet, so there is still nothing to save.
    int revision = document->revision + 1;
    document_free(document);
    *document = document_of(map);
    document->revision = file->saved_revision = file->tried_revision = revision;
}

void map_file_text(const MapFile *file, Bytes *text) {
    map_rewrite(file->path.text, &file->original, &file->document->committed, text);
}

typedef struct {
    MapFile *file;
    Path path;
    char title[MAP_NAME_CAPACITY];
    Bytes expected;
    Bytes text;
    // This is empty, or says why the text went to another file.
    Error cause_of_move;
    uint64_t stamp;
} Write;

// It starts empty, to get the user's usual permissions, and is then replaced whole.
static bool write_missing_file(const Write *write, Error *error) {
    const char *path = write->path.text;
    struct stat status;
    if (!file_append(path, "", 0, error)) {
        return false;
    }
    bool has_mode = stat(path, &status) == 0;
    if (!file_replace(path, write->text.data, write->text.size, error)) {
        remove(path);
        return false;
    }
    if (has_mode) {
        chmod(path, status.st_mode & ~S_IFMT);
    }
    return true;
}

static bool write_in_place(Write *write, Error *error) {
    const char *path = write->path.text;
    struct stat status;
    if (stat(path, &status) != 0) {
        return write_missing_file(write, error);
    }
    Bytes found = {0};
    bool is_read = file_read(path, MAP_MOST_BYTES, &found, error);
    bool is_as_expected = bytes_are_equal(&found, &write->expected);
    bool is_up_to_date = bytes_are_equal(&found, &write->text);
    bytes_free(&found);
    if (!is_read || is_up_to_date) {
        return is_read;
    }
    if (!is_as_expected) {
        return FAIL(error, _("something else has changed %s"), path);
    }
    if (!(status.st_mode & S_IWUSR)) {
        return FAIL(error, _("%s is read-only"), path);
    }
    if (!file_replace(path, write->text.data, write->text.size, error)) {
        return false;
    }
    // A server that runs as another user may be reading it.
    chmod(path, status.st_mode & ~S_IFMT);
    return true;
}

static bool write_map(void *data, Error *error) {
    Write *write = data;
    if (write->text.size > MAP_MOST_BYTES) {
        return FAIL(error, _("the map is over the limit of %d bytes"), MAP_MOST_BYTES);
    }
    if (write->path.text[0] && write_in_place(write, &write->cause_of_move)) {
        write->cause_of_move = (Error){0};
    } else if (!kept_maps_add_new(write->title, &write->text, &write->path, error)) {
        return false;
    }
    write->stamp = stamp_of(write->path.text);
    note_last_edited(&write->path);
    return true;
}

static void finish_write(void *data, const Error *failure) {
    Write *write = data;
    MapFile *file = write->file;
    file->is_writing = false;
    file->failure = failure ? *failure : (Error){0};
    if (!failure) {
        file->path = write->path;
        file->stamp = write->stamp;
        file->saved_revision = file->tried_revision;
        assign(&file->on_disk, &write->text);
        context_trace(file->context, "map saved", file->path.text);
    }
    if (!failure && write->cause_of_move.text[0]) {
        toast_show(&file->context->toast, _("Your version is now a new map among your own: %s."),
                   write->cause_of_move.text);
    }
    bytes_free(&write->expected);
    bytes_free(&write->text);
    map_file_save(file);
}

void map_file_save(MapFile *file) {
    if (file->is_writing || file->tried_revision == file->document->revision) {
        return;
    }
    Write write = {.file = file, .path = file->path};
    memcpy(write.title, file->document->committed.name, sizeof write.title);
    assign(&write.expected, &file->on_disk);
    map_file_text(file, &write.text);
    file->tried_revision = file->document->revision;
    file->is_writing = true;
    storage_add(&file->context->storage, write_map, finish_write, &write, sizeof write);
}

void map_file_mark_unsaved(MapFile *file) {
    if (!file->is_writing) {
        file->tried_revision = file->saved_revision = NO_REVISION;
    }
}

bool map_file_is_saved(const MapFile *file) {
    return file->on_disk.size > 0 && file->saved_revision == file->document->revision &&
           shell_files_are_stored();
}

// If the new text cannot be read, the next save finds that the file has changed, and leaves it be.
static bool take_changed_text(MapFile *file, const Bytes *text) {
    Map map;
    Error error;
    if (!map_parse_unchecked(file->path.text, text->data, text->size, &map, &error)) {
        toast_show(&file->context->toast, _("The file has changed, and cannot be read: %s"),
                   error.text);
        return false;
    }
    if (!maps_are_equal(&map, &file->document->committed)) {
        toast_show(&file->context->toast,
                   _("The file has changed on disk. Undo brings back your version."));
    }
    assign(&file->on_disk, text);
    assign(&file->original, text);
    document_replace(file->document, &map);
    file->saved_revision = file->tried_revision = file->document->revision;
    return true;
}

bool map_file_watch(MapFile *file, Nanos now) {
    if (now < file->next_look || file->is_writing) {
        return false;
    }
    file->next_look = now + SECOND;
    if (file->failure.text[0]) {
        map_file_mark_unsaved(file);
    }
    uint64_t stamp = file->path.text[0] ? stamp_of(file->path.text) : 0;
    if (stamp == 0 || stamp == file->stamp || file->saved_revision != file->document->revision) {
        return false;
    }
    file->stamp = stamp;
    Bytes text = {0};
    // An empty file is one that another program has only begun to write.
    bool has_changed = file_read(file->path.text, MAP_MOST_BYTES, &text, &(Error){0}) &&
                       text.size > 0 && !bytes_are_equal(&text, &file->on_disk) &&
                       take_changed_text(file, &text);
    bytes_free(&text);
    return has_changed;
}

void map_file_close(MapFile *file) {
    if (file->failure.text[0]) {
        map_file_mark_unsaved(file);
    }
    map_file_save(file);
    if (file->is_writing) {
        context_flush_storage(file->context);
    }
    if (file->failure.text[0]) {
        toast_show(&file->context->toast, _("The map was not saved: %s"), file->failure.text);
    }
    bytes_free(&file->original);
    bytes_free(&file->on_disk);
}
