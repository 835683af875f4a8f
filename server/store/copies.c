#include "store/copies.h"

#include "store/database.h"
#include "store/queries.h"
#include "system/files.h"
#include "system/log.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

// The copy is not migrated, so that the release which wrote it can still open it.
static bool erase_from(const char *path, const Key *player) {
    if (file_size(path) <= 0) {
        return true;
    }
    Error error;
    Sql sql = {.database = sqlite_connect(path, SQLITE_OPEN_READWRITE), .error = &error};
    sql_script(&sql, "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON");
    sql_begin(&sql, true);
    SaveErasure erasure = {.player = *player};
    query_save_erasure(&sql, &erasure);
    free(erasure.result.names_json);
    bool erased = sql_finish(&sql);
    database_close(sql.database);
    if (!erased) {
        log_line("warning: an erased player may remain in %s: %s", path, error.text);
    }
    return erased;
}

static int is_backup(const struct dirent *entry) {
    int length = 0;
    sscanf(entry->d_name, "snakefold-%*8[0-9]-%*6[0-9].db%n", &length);
    return length == (int)strlen("snakefold-YYYYmmdd-HHMMSS.db") && !entry->d_name[length];
}

static int is_set_aside(const struct dirent *entry) {
    static const char *const STARTS[] = {"before-restore-", "before-replacement-",
                                         "before-upgrade-from-"};
    for (int i = 0; i < COUNT_OF(STARTS); i++) {
        if (strncmp(entry->d_name, STARTS[i], strlen(STARTS[i])) == 0) {
            return true;
        }
    }
    return false;
}

static bool erase_from_each(const char *folder, int (*is_copy)(const struct dirent *),
                            const char *ending, const Key *player) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_copy, alphasort);
    bool erased_all = true;
    for (int i = 0; i < count; i++) {
        if (!erase_from(path_of("%s/%s%s", folder, entries[i]->d_name, ending).text, player)) {
            erased_all = false;
        }
        free(entries[i]);
    }
    free(entries);
    return erased_all;
}

int copies_lock(const char *backup_folder) {
    int lock = open(backup_folder, O_RDONLY | O_CLOEXEC);
    if (lock >= 0) {
        flock(lock, LOCK_EX);
    }
    return lock;
}

void copies_unlock(int lock) {
    if (lock >= 0) {
        close(lock);
    }
}

bool copies_erase(const char *state_directory, const char *backup_folder, const Key *player) {
    int lock = copies_lock(backup_folder);
    bool from_backups = erase_from_each(backup_folder, is_backup, "", player);
    copies_unlock(lock);
    return erase_from_each(state_directory, is_set_aside, "/snakefold.db", player) && from_backups;
}
