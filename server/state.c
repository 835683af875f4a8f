#include "server/state.h"

#include "system/files.h"
#include "system/log.h"

#include <unistd.h>

bool server_state_open(ServerState *state, const char *directory, Error *error) {
    Path key_file = path_of("%s/server.key", directory);
    Path database_file = path_of("%s/snakefold.db", directory);
    // The key is made last, so without it this is a first start, or one that was killed.
    bool had_key = access(key_file.text, F_OK) == 0;
    if (had_key && !database_check_size(database_file.text, error)) {
        return FAIL(error, "%s; restore a backup, or delete it to start afresh", error->text);
    }
    sqlite3 *database = database_open(database_file.text, error);
    bool good = database && name_owners_load(&state->names, database, error) &&
                key_pair_load(key_file.text, &state->keys, error);
    if (good && !had_key && state->names.name_count > 0) {
        log_line("warning: %s was missing, so there is a new key, and players who have been here "
                 "will be warned of an impostor; restore the old key to avoid that",
                 key_file.text);
    }
    for (int kind = 0; good && kind < SANCTION_KINDS; kind++) {
        good = sanctions_load(&state->sanctions[kind], (SanctionKind)kind, database, error);
    }
    if (!good) {
        sqlite3_close(database);
        return false;
    }
    state->store = store_start(database, path_of("%s/replays", directory).text);
    return true;
}

bool server_state_close(ServerState *state, Error *error) {
    name_owners_free(&state->names);
    for (int kind = 0; kind < SANCTION_KINDS; kind++) {
        sanctions_free(&state->sanctions[kind]);
    }
    return !state->store || store_stop(state->store) ||
           FAIL(error, "some results are in this log and not in the database");
}
