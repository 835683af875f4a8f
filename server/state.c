#include "server/state.h"

#include "server/backup.h"
#include "server/state_check.h"
#include "store/database.h"
#include "system/log.h"

#include <sodium.h>
#include <string.h>
#include <unistd.h>

// The database does not yet have what an earlier run left waiting.
static void take_waiting_sanction(void *context, const StoreRequest *request) {
    ServerState *state = context;
    Sanction sanction = {0};
    if (request->kind == SAVE_SANCTION) {
        const SaveSanction *save = &request->save_sanction;
        sanction.expires_unix = save->expires_unix;
        memcpy(sanction.reason, save->reason, REASON_CAPACITY);
        if (target_parse(save->change.target.text, &sanction.target)) {
            sanctions_add(&state->sanctions[save->change.kind], &sanction);
        }
    } else if (request->kind == SAVE_LIFT &&
               target_parse(request->save_lift.target.text, &sanction.target)) {
        sanctions_lift(&state->sanctions[request->save_lift.kind], &sanction.target);
    }
}

static bool load(ServerState *state, const char *key_file, Database *database, Error *error) {
    state->key_file = path_of("%s", key_file);
    if (!key_pair_load(key_file, &state->keys, error)) {
        return false;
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
    state->store = store_start(database, directory);
    store_resume(state->store, take_waiting_sanction, state);
    return true;
}

static bool start_if_whole(ServerState *state, const char *directory, const char *key_file,
                           Database *database, Error *error) {
    if (!database || !backup_install_key(directory, key_file, error) ||
        !state_check_key(directory, key_file, database, error)) {
        database_close(database);
        return false;
    }
    if (!start(state, directory, key_file, database, error)) {
        return false;
    }
    state_note_start(directory, key_file);
    return true;
}

static Database *open_database(ServerState *state, const char *directory, const char *key_file,
                               Error *error) {
    Path file = path_of("%s/snakefold.db", directory);
    // The key is made last, so without it this is a first start, or one that was killed.
    if (access(key_file, F_OK) == 0 && !database_check_size(file.text, error)) {
        error_format(error, "%s; restore a backup, or delete it", error->text);
        return NULL;
    }
    return database_open_state(file.text, &state->check, error);
}

bool server_state_open(ServerState *state, const char *directory, const char *key_file,
                       Error *error) {
    Path key = key_file ? path_of("%s", key_file) : path_of("%s/server.key", directory);
    return start(state, directory, key.text, open_database(state, directory, key.text, error),
                 error);
}

bool server_state_open_whole(ServerState *state, const char *directory, const char *key_file,
                             Error *error) {
    if (!state_check_database(directory, key_file, error)) {
        return false;
    }
    return start_if_whole(state, directory, key_file,
                          open_database(state, directory, key_file, error), error);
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
    return start_if_whole(state, directory, key_file, database, error);
}

static void put_key_back(const ServerState *state) {
    const char *file = state->key_file.text;
    Error error;
    if (access(file, F_OK) == 0) {
        return;
    }
    if (key_file_create(file, &state->keys.secret, &error)) {
        log_line("error: %s was deleted while in use, and has been put back", file);
    } else {
        log_line("error: the key was deleted while in use: %s", error.text);
    }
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
        good = FAIL(error, "some results could not be saved");
    }
    if (state->store) {
        put_key_back(state);
    }
    if (server_state_is_damaged(state)) {
        *error = *(const Error *)task_result(state->check);
        good = false;
    }
    task_release(state->check);
    return good;
}
