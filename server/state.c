#include "server/state.h"

#include "system/files.h"
#include "system/log.h"

#include <sodium.h>
#include <unistd.h>

static bool has_names(Database *database) {
    Error error;
    Sql sql = {.database = database, .error = &error};
    bool found = sql_run(&sql, "SELECT 1 FROM names", "");
    return sql_finish(&sql) && found;
}

static bool load(ServerState *state, const char *key_file, Database *database, Error *error) {
    bool had_key = access(key_file, F_OK) == 0;
    if (!key_pair_load(key_file, &state->keys, error)) {
        return false;
    }
    if (!had_key && has_names(database)) {
        log_line("warning: %s was missing, so there is a new key, and players who have been here "
                 "will be warned of an impostor; restore the old key to avoid that",
                 key_file);
    }
    for (int kind = 0; kind < SANCTION_KINDS; kind++) {
        if (!sanctions_load(&state->sanctions[kind], (SanctionKind)kind, database, error)) {
            return false;
        }
    }
    return true;
}

static bool start(ServerState *state, const char *directory, const char *key_file,
                  Database *database, Error *error) {
    if (!database || !load(state, key_file, database, error)) {
        database_close(database);
        return false;
    }
    state->store = store_start(database, path_of("%s/replays", directory).text);
    return true;
}

bool server_state_open(ServerState *state, const char *directory, const char *key_file,
                       Error *error) {
    Path key = key_file ? path_of("%s", key_file) : path_of("%s/server.key", directory);
    Path database_file = path_of("%s/snakefold.db", directory);
    // The key is made last, so without it this is a first start, or one that was killed.
    if (access(key.text, F_OK) == 0 && !database_check_size(database_file.text, error)) {
        return FAIL(error, "%s; restore a backup, or delete it to start afresh", error->text);
    }
    return start(state, directory, key.text,
                 database_open_promptly(database_file.text, &state->check, error), error);
}

bool server_state_share(ServerState *state, const char *directory, const char *key_file,
                        Database *database, Error *error) {
    if (database) {
        state->fleet_id = randombytes_random() | 1;
        database->server_id = state->fleet_id;
        Sql sql = {.database = database, .error = error};
        sql_run(&sql, "SELECT max(id) FROM events", "");
        state->last_event = sql_int64(&sql, 0);
        if (!sql_finish(&sql)) {
            database_close(database);
            return false;
        }
    }
    return start(state, directory, key_file, database, error);
}

bool server_state_is_damaged(const ServerState *state) {
    const Error *damage = task_result(state->check);
    return damage && damage->text[0];
}

bool server_state_close(ServerState *state, Error *error) {
    for (int kind = 0; kind < SANCTION_KINDS; kind++) {
        sanctions_free(&state->sanctions[kind]);
    }
    bool good = true;
    if (state->store && !store_stop(state->store)) {
        good = FAIL(error, "some results are in this log and not in the database");
    }
    if (server_state_is_damaged(state)) {
        *error = *(const Error *)task_result(state->check);
        good = false;
    }
    task_release(state->check);
    return good;
}
