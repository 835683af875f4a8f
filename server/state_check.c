#include "server/state_check.h"

#include "system/log.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool has_file(const char *directory, const char *name) {
    return access(path_of("%s/%s", directory, name).text, F_OK) == 0;
}

static Path real_path(const char *path) {
    Path real;
    if (!realpath(path, real.text)) {
        return path_of("%s", path);
    }
    return real;
}

static bool is_same_place(const char *first, const char *second) {
    return strcmp(real_path(first).text, real_path(second).text) == 0;
}

// A game that hosts friends leaves its key, and nothing else, in the user's own folder.
static bool has_had_database(const char *directory) {
    if (has_file(directory, "key-path")) {
        return true;
    }
    return has_file(directory, "server.key") &&
           !is_same_place(directory, path_for_user(USER_DATA, "server").text);
}

// A directory whose disk did not mount is empty, so only a note beside the key can tell it from a
// new one. The note has a line for each directory that has had a database with that key.
static Path note_beside_key(const char *key_file) {
    return path_of("%s.used-by", key_file);
}

static Path line_for(const char *directory) {
    return path_of("state-dir %s\n", real_path(directory).text);
}

static bool is_noted_beside_key(const char *directory, const char *key_file) {
    enum { MOST_BYTES = 1 << 20 };
    Bytes note = {0};
    bool is_noted =
        access(key_file, F_OK) == 0 &&
        file_read_text(note_beside_key(key_file).text, MOST_BYTES, &note, &(Error){0}) &&
        strstr((const char *)note.data, line_for(directory).text);
    bytes_free(&note);
    return is_noted;
}

static bool has_lost_database(const char *directory, const char *key_file) {
    int64_t size = file_size(path_of("%s/snakefold.db", directory).text);
    if (size < 0 && is_noted_beside_key(directory, key_file)) {
        return true;
    }
    if (size <= 0 && access(state_key_file(directory).text, F_OK) != 0) {
        // With both of its files gone, the folder is as good as new.
        unlink(path_of("%s/key-path", directory).text);
        return false;
    }
    return size < 0 && has_had_database(directory);
}

bool state_check_database(const char *directory, const char *key_file, Error *error) {
    if (!has_lost_database(directory, key_file) || has_file(directory, "start-afresh")) {
        return true;
    }
    return FAIL(error,
                "%s/snakefold.db is missing, though this server has its key; mount its disk, "
                "restore a backup, or create the file start-afresh there to begin with no players",
                directory);
}

static bool has_rows(Database *database) {
    Sql sql = {.database = database, .error = &(Error){.text = ""}};
    bool found = sql_run(&sql,
                         "SELECT 1 WHERE EXISTS (SELECT 1 FROM names)"
                         " OR EXISTS (SELECT 1 FROM players) OR EXISTS (SELECT 1 FROM rounds)",
                         "");
    return sql_finish(&sql) && found;
}

// The key is made after the database, so a first start that was killed leaves an empty one alone.
bool state_check_key(const char *directory, const char *key_file, Database *database,
                     Error *error) {
    if (access(key_file, F_OK) == 0 || has_file(directory, "start-afresh") ||
        (!has_file(directory, "key-path") && !has_rows(database))) {
        return true;
    }
    return FAIL(error,
                "%s is missing, and with a new key every returning player would be warned of an "
                "impostor; put the key back, restore a backup, or create the file "
                "%s/start-afresh to make a new one",
                key_file, directory);
}

static void add_note_beside_key(const char *directory, const char *key_file) {
    Path line = line_for(directory);
    Error error;
    bool is_noted =
        file_append(note_beside_key(key_file).text, line.text, strlen(line.text), &error);
    if (!is_noted && !has_file(directory, "key-path")) {
        log_line("warning: no server has started in %s before; if one has, stop this one and mount "
                 "the disk",
                 directory);
    }
}

// The usual key is noted without its folder, so that the folder can be moved.
void state_note_start(const char *directory, const char *key_file) {
    Path note = path_of("%s/key-path", directory);
    Path place = real_path(key_file);
    if (is_same_place(key_file, path_of("%s/server.key", directory).text)) {
        place = path_of("server.key");
    } else if (has_file(directory, "snakefold.db") && !is_noted_beside_key(directory, key_file)) {
        add_note_beside_key(directory, key_file);
    }
    Error error;
    if (!file_replace(note.text, place.text, strlen(place.text), &error)) {
        log_line("warning: %s", error.text);
    }
    unlink(path_of("%s/start-afresh", directory).text);
}

bool state_claim(const char *directory, Error *error) {
    if (path_claim(directory, error)) {
        return true;
    }
    if (errno == EWOULDBLOCK) {
        return FAIL(error, "the server is running; stop it first, since it is using %s", directory);
    }
    return false;
}

Path state_key_file(const char *directory) {
    Bytes note = {0};
    bool is_noted =
        file_read_text(path_of("%s/key-path", directory).text, PATH_MAX, &note, &(Error){0});
    Path key_file = path_from(directory, is_noted ? (const char *)note.data : "server.key");
    bytes_free(&note);
    return key_file;
}
