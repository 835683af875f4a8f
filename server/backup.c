#include "server/backup.h"

#include "net/keys.h"
#include "store/database.h"
#include "system/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BUSY_TIMEOUT_MS = 10000, STEPS_BETWEEN_CHECKS = 1000 };

static bool blame(const char *path, Error *error) {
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

void backup_remove_draft(const Path *draft) {
    unlink(draft->text);
    unlink(path_of("%s-journal", draft->text).text);
}

bool backup_copy_database(const char *source, Path *draft, Error *error) {

    if (!database_check_size(source, error)) {
        return false;
    }
    if (access(source, R_OK) != 0) {
        return blame(source, error);
    }
    int descriptor = mkostemp(draft->text, O_CLOEXEC);
    if (descriptor < 0) {
        int length = (int)(strlen(draft->text) - strlen(path_of_draft("").text));
        return FAIL(error, "cannot write %.*s: %s", length, draft->text, strerror(errno));
    }
    Sql sql = {sqlite_connect(source, SQLITE_OPEN_READONLY), error};
    sqlite3_busy_timeout(sql.database->sqlite, BUSY_TIMEOUT_MS);
    sqlite3_progress_handler(sql.database->sqlite, STEPS_BETWEEN_CHECKS, is_interrupted, NULL);
    // If the source cannot be read, VACUUM would blame the draft.
    sql_script(&sql, "SELECT count(*) FROM sqlite_schema");
    sql_run(&sql, "VACUUM INTO ?", "t", draft->text);
    bool good = sql_finish(&sql) || FAIL(error, "cannot copy %s: %s", source, error->text);
    database_close(sql.database);
    good = good && (fsync(descriptor) == 0 || blame(draft->text, error));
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
    bool good =
        backup_copy_database(path_of("%s/snakefold.db", state_directory).text, &draft, error) &&
        key_file_copy(key_file, key.text, error) &&
        (rename(draft.text, file) == 0 || blame(file, error));
    backup_remove_draft(&draft);
    return good;
}
