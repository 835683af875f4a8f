#include "server/backup.h"

#include "server/state_check.h"

#include "base/alloc.h"
#include "net/keys.h"
#include "store/database.h"
#include "system/log.h"
#include "system/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUSY_TIMEOUT_MS = 10000, STEPS_BETWEEN_CHECKS = 1000 };

static bool fail_at(const char *path, Error *error) {
    return FAIL(error, "%s: %s", path, strerror(errno));
}

static int is_interrupted(void *unused) {
    (void)unused;
    sigset_t pending;
    sigset_t ending = signals_from_outside();
    sigpending(&pending);
    sigandset(&pending, &pending, &ending);
    return !sigisemptyset(&pending);
}

static void remove_draft(const Path *draft) {
    unlink(draft->text);
    unlink(path_of("%s-journal", draft->text).text);
}

// This makes `draft`, a name from path_of_draft(), as one consistent copy that is on disk. The
// caller removes the draft either way.
static bool copy_database(const char *source, Path *draft, Error *error) {

    if (!database_check_size(source, error)) {
        return false;
    }
    if (access(source, R_OK) != 0) {
        return fail_at(source, error);
    }
    int descriptor = mkostemp(draft->text, O_CLOEXEC);
    if (descriptor < 0) {
        int length = (int)(strlen(draft->text) - strlen(path_of_draft("").text));
        return FAIL(error, "cannot write %.*s: %s", length, draft->text, strerror(errno));
    }
    Sql sql = {.database = sqlite_connect(source, SQLITE_OPEN_READONLY), .error = error};
    sqlite3_busy_timeout(sql.database->sqlite, BUSY_TIMEOUT_MS);
    sqlite3_progress_handler(sql.database->sqlite, STEPS_BETWEEN_CHECKS, is_interrupted, NULL);
    // If the source cannot be read, VACUUM's error would name the draft.
    sql_script(&sql, "SELECT count(*) FROM sqlite_schema");
    sql_run(&sql, "VACUUM INTO ?", "t", draft->text);
    bool good = sql_finish(&sql);
    database_close(sql.database);
    if (!good) {
        error_format(error, "cannot copy %s: %s", source, error->text);
    } else if (fsync(descriptor) != 0) {
        good = fail_at(draft->text, error);
    }
    close(descriptor);
    return good;
}

bool backup_make(const char *state_directory, const char *key_file, const char *file,
                 Error *error) {
    if (strcmp(file, "-") == 0) {
        return FAIL(error,
                    "a backup is two files, so it cannot go to standard output; give a name");
    }
    Path key = path_of("%s.key", file);
    if (access(file, F_OK) == 0 || access(key.text, F_OK) == 0) {
        return FAIL(error, "%s exists already; a backup needs a new name",
                    access(file, F_OK) == 0 ? file : key.text);
    }
    Path draft = path_of_draft(file);
    Path database = path_of("%s/snakefold.db", state_directory);
    bool good =
        copy_database(database.text, &draft, error) && key_file_copy(key_file, key.text, error);
    if (good && rename(draft.text, file) != 0) {
        good = fail_at(file, error);
    }
    directory_sync(path_folder(file).text);
    remove_draft(&draft);
    return good;
}

static bool check_copy(const char *file, const char *draft, Error *error) {
    Database *database = database_open(draft, error);
    if (!database) {
        // The error starts with the draft's name, which means nothing to the operator.
        return FAIL(error, "%s%s", file, error->text + strnlen(error->text, strlen(draft)));
    }
    database_close(database);
    return true;
}

static bool move_aside(const char *directory, bool key_too, Path *folder, Error *error) {
    static const char *const FILES[] = {"server.key", "snakefold.db-wal", "snakefold.db-shm",
                                        "snakefold.db"};
    if (!mkdtemp(folder->text)) {
        return fail_at(folder->text, error);
    }
    for (int i = key_too ? 0 : 1; i < COUNT_OF(FILES); i++) {
        Path file = path_of("%s/%s", directory, FILES[i]);
        if (rename(file.text, path_of("%s/%s", folder->text, FILES[i]).text) != 0 &&
            errno != ENOENT) {
            return fail_at(file.text, error);
        }
    }
    return true;
}

// Root restores for a server that runs as someone else.
static bool hand_over(const char *directory, const char *path, Error *error) {
    if (geteuid() != 0) {
        return true;
    }
    struct stat owner;
    if (stat(directory, &owner) != 0 || lchown(path, owner.st_uid, owner.st_gid) != 0) {
        return fail_at(path, error);
    }
    return true;
}

// This puts the draft in the database's place, and the key from beside `file` if there is one.
static bool install(const char *directory, const char *file, const Path *draft, Path *old_state,
                    Error *error) {
    Path saved_key = path_of("%s.key", file);
    bool has_key = access(saved_key.text, F_OK) == 0;
    if (has_key && !key_pair_load(saved_key.text, &(KeyPair){0}, error)) {
        return false;
    }
    *old_state = path_of("%s/before-restore-XXXXXX", directory);
    if (!hand_over(directory, draft->text, error) ||
        !move_aside(directory, has_key, old_state, error) ||
        !hand_over(directory, old_state->text, error)) {
        return false;
    }
    Path database = path_of("%s/snakefold.db", directory);
    if (rename(draft->text, database.text) != 0) {
        return fail_at(database.text, error);
    }
    Path restored = path_of("%s/restored.key", directory);
    unlink(restored.text);
    if (!has_key) {
        return true;
    }
    Path key = path_of("%s/server.key", directory);
    return key_file_copy(saved_key.text, key.text, error) &&
           hand_over(directory, key.text, error) &&
           key_file_copy(saved_key.text, restored.text, error) &&
           hand_over(directory, restored.text, error);
}

bool backup_restore(const char *state_directory, const char *file, Path *old_state, Error *error) {
    if (!directory_create(state_directory, error) || !state_claim(state_directory, error)) {
        return false;
    }
    Path draft = path_of_draft(path_of("%s/snakefold.db", state_directory).text);
    bool good = copy_database(file, &draft, error) && check_copy(file, draft.text, error) &&
                install(state_directory, file, &draft, old_state, error);
    remove_draft(&draft);
    return good;
}

static bool replace_key(const char *directory, const char *restored, const char *key_file,
                        Error *error) {
    Path folder = path_of("%s/before-restore-XXXXXX", directory);
    if (access(key_file, W_OK) != 0 || !mkdtemp(folder.text)) {
        return fail_at(key_file, error);
    }
    Bytes key = {0};
    bool good = key_file_copy(key_file, path_of("%s/server.key", folder.text).text, error) &&
                file_read(restored, SECRET_FILE_MOST_BYTES, &key, error) &&
                file_replace(key_file, key.data, key.size, error);
    bytes_free(&key);
    if (good) {
        log_line("%s now has the restored key, and its old one is in %s", key_file, folder.text);
    }
    return good;
}

bool backup_install_key(const char *state_directory, const char *key_file, Error *error) {
    Path restored = path_of("%s/restored.key", state_directory);
    if (access(restored.text, F_OK) != 0) {
        return true;
    }
    KeyPair wanted;
    KeyPair present;
    if (!key_pair_load(restored.text, &wanted, error)) {
        return false;
    }
    bool good = true;
    if (access(key_file, F_OK) != 0) {
        good = key_file_copy(restored.text, key_file, error);
    } else if (!key_pair_load(key_file, &present, error) ||
               !key_equals(&present.public, &wanted.public)) {
        good = replace_key(state_directory, restored.text, key_file, error);
    }
    if (!good) {
        return FAIL(error, "%s; move %s there yourself, or delete it to keep the other key",
                    error->text, restored.text);
    }
    unlink(restored.text);
    return true;
}
