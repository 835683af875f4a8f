#include "store/rescue.h"

#include "store/database.h"
#include "system/files.h"
#include "system/log.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool has_moved(const Database *database) {
    int moved = 0;
    sqlite3_file_control(database->sqlite, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    return moved != 0;
}

static bool put_back(Database *database, const char *path, Error *error) {
    if (!directory_create(path_folder(path).text, error)) {
        return false;
    }
    // These belong to the file that is gone.
    unlink(path_of("%s-wal", path).text);
    unlink(path_of("%s-shm", path).text);
    if (!database_copy(database, path, error)) {
        return false;
    }
    log_line("error: %s was deleted while in use, and has been put back", path);
    return true;
}

static bool set_aside(Database *database, const char *path, Error *error) {
    Path folder = path_of("%s/before-replacement-XXXXXX", path_folder(path).text);
    if (!mkdtemp(folder.text)) {
        return FAIL(error, "%s: %s", folder.text, strerror(errno));
    }
    if (!database_copy(database, path_of("%s/snakefold.db", folder.text).text, error)) {
        rmdir(folder.text);
        return false;
    }
    log_line("error: %s was replaced while in use; what it held is in %s", path, folder.text);
    return true;
}

static bool save_contents(Database *database, const char *path, Error *error) {
    // This empties the log, which would otherwise be laid over whatever file has the name next.
    int code =
        sqlite3_wal_checkpoint_v2(database->sqlite, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    if (code != SQLITE_OK) {
        return FAIL(error, "%s", sqlite3_errstr(code));
    }
    if (!has_moved(database)) {
        log_line("error: %s-wal was deleted while in use; nothing was lost", path);
        return true;
    }
    if (file_size(path) > 0) {
        return set_aside(database, path, error);
    }
    return put_back(database, path, error);
}

bool rescue_if_moved(Database **database, const char *path, Error *error) {
    if (*database) {
        if (!has_moved(*database) && access(path_of("%s-wal", path).text, F_OK) == 0) {
            return true;
        }
        if (!save_contents(*database, path, error)) {
            return FAIL(error, "%s is no longer in place: %s", path, error->text);
        }
        database_close(*database);
    }
    *database = database_open(path, error);
    return *database != NULL;
}
