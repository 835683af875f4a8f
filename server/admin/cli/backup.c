#include "cli/backup.h"

#include "base/alloc.h"
#include "net/keys.h"
#include "store/database.h"
#include "system/files.h"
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

// While they are held, a signal only stops the copying. It ends the program once the draft is gone.
static void hold_signals(bool hold) {
    sigset_t signals = signals_from_outside();
    sigprocmask(hold ? SIG_BLOCK : SIG_UNBLOCK, &signals, NULL);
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
    hold_signals(false);
}

// Makes `draft`, whose name ends in XXXXXX, as one consistent copy that is on disk. The caller
// ends with remove_draft.
static bool copy_database(const char *source, Path *draft, Error *error) {
    hold_signals(true);
    if (!database_check_size(source, error)) {
        return false;
    }
    if (access(source, R_OK) != 0) {
        return fail_at(source, error);
    }
    Path wanted = *draft;
    int descriptor = mkostemp(draft->text, O_CLOEXEC);
    if (descriptor < 0) {
        return FAIL(error, "cannot write %.*s: %s", (int)strlen(wanted.text) - 7, wanted.text,
                    strerror(errno));
    }
    Sql sql = {.error = error};
    sqlite3_open_v2(source, &sql.database, SQLITE_OPEN_READONLY, NULL);
    sqlite3_busy_timeout(sql.database, BUSY_TIMEOUT_MS);
    sqlite3_progress_handler(sql.database, STEPS_BETWEEN_CHECKS, is_interrupted, NULL);
    // If the source cannot be read, VACUUM would blame the draft.
    sql_script(&sql, "SELECT count(*) FROM sqlite_schema");
    sql_run(&sql, "VACUUM INTO ?", "t", draft->text);
    bool good = sql_finish(&sql) || FAIL(error, "cannot copy %s: %s", source, error->text);
    sqlite3_close(sql.database);
    good = good && (fsync(descriptor) == 0 || fail_at(draft->text, error));
    close(descriptor);
    return good;
}

bool backup_make(const char *state_directory, const char *file, Error *error) {
    if (strcmp(file, "-") == 0) {
        return FAIL(error,
                    "a backup is two files, so it cannot go to standard output; give a name");
    }
    Path key = path_of("%s.key", file);
    if (access(file, F_OK) == 0 || access(key.text, F_OK) == 0) {
        return FAIL(error, "%s exists already; a backup needs a new name",
                    access(file, F_OK) == 0 ? file : key.text);
    }
    Path draft = path_of("%s.XXXXXX", file);
    bool good = copy_database(path_of("%s/snakefold.db", state_directory).text, &draft, error) &&
                key_file_copy(path_of("%s/server.key", state_directory).text, key.text, error) &&
                (rename(draft.text, file) == 0 || fail_at(file, error));
    remove_draft(&draft);
    return good;
}

static bool check_copy(const char *file, const char *draft, Error *error) {
    sqlite3 *database = database_open(draft, error);
    sqlite3_close(database);
    return database || FAIL(error, "%s%s", file, error->text + strnlen(error->text, strlen(draft)));
}

static bool move_aside(const char *directory, bool key_too, Path *folder, Error *error) {
    static const char *const FILES[] = {"server.key", "snakefold.db-wal", "snakefold.db-shm",
                                        "snakefold.db"};
    if (!mkdtemp(folder->text)) {
        return fail_at(folder->text, error);
    }
    for (int i = !key_too; i < COUNT_OF(FILES); i++) {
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
    struct stat owner;
    return geteuid() != 0 ||
           (stat(directory, &owner) == 0 && lchown(path, owner.st_uid, owner.st_gid) == 0) ||
           fail_at(path, error);
}

bool backup_restore(const char *state_directory, const char *file, Error *set_aside, Error *error) {
    if (!directory_create(state_directory, error) || !path_claim(state_directory, error)) {
        return false;
    }
    Path database = path_of("%s/snakefold.db", state_directory);
    Path draft = path_of("%s.XXXXXX", database.text);
    Path saved_key = path_of("%s.key", file);
    Path key = path_of("%s/server.key", state_directory);
    Path folder = path_of("%s/before-restore-XXXXXX", state_directory);
    bool has_key = access(saved_key.text, F_OK) == 0;
    bool good = copy_database(file, &draft, error) && check_copy(file, draft.text, error) &&
                (!has_key || key_pair_load(saved_key.text, &(KeyPair){0}, error)) &&
                hand_over(state_directory, draft.text, error) &&
                move_aside(state_directory, has_key, &folder, error) &&
                hand_over(state_directory, folder.text, error) &&
                (rename(draft.text, database.text) == 0 || fail_at(database.text, error)) &&
                (!has_key || (key_file_copy(saved_key.text, key.text, error) &&
                              hand_over(state_directory, key.text, error)));
    remove_draft(&draft);
    error_format(set_aside, "%s", folder.text);
    return good;
}
