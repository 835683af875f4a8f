#include "cli/restore.h"

#include "base/alloc.h"
#include "net/keys.h"
#include "server/backup.h"
#include "store/database.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_at(const char *path, Error *error) {
    return FAIL(error, "%s: %s", path, strerror(errno));
}

static bool check_copy(const char *file, const char *draft, Error *error) {
    Database *database = database_open(draft, error);
    database_close(database);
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
    Path draft = path_of_draft(database.text);
    Path saved_key = path_of("%s.key", file);
    Path key = path_of("%s/server.key", state_directory);
    Path folder = path_of("%s/before-restore-XXXXXX", state_directory);
    bool has_key = access(saved_key.text, F_OK) == 0;
    bool good = backup_copy_database(file, &draft, error) && check_copy(file, draft.text, error) &&
                (!has_key || key_pair_load(saved_key.text, &(KeyPair){0}, error)) &&
                hand_over(state_directory, draft.text, error) &&
                move_aside(state_directory, has_key, &folder, error) &&
                hand_over(state_directory, folder.text, error) &&
                (rename(draft.text, database.text) == 0 || fail_at(database.text, error)) &&
                (!has_key || (key_file_copy(saved_key.text, key.text, error) &&
                              hand_over(state_directory, key.text, error)));
    backup_remove_draft(&draft);
    error_format(set_aside, "%s", folder.text);
    return good;
}
