#include "server/state.h"

#include "system/files.h"

#include <stdlib.h>

bool server_state_open(ServerState *state, const char *directory, Error *error) {
    if (!key_pair_load(path_of("%s/server.key", directory).text, &state->keys, error)) {
        return false;
    }
    sqlite3 *database = database_open(path_of("%s/snakefold.db", directory).text, error);
    bool good = database && name_owners_load(&state->names, database, error);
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
        free(state->sanctions[kind].items);
    }
    return !state->store || store_stop(state->store) ||
           FAIL(error, "some results are in this log and not in the database");
}
