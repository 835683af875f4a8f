// This is what a server keeps in its folder from one run to the next.
#pragma once

#include "moderation/sanctions.h"
#include "store/store.h"
#include "system/files.h"

// It starts as {0}.
typedef struct {
    KeyPair keys;
    Path key_file;
    Store *store;
    // This is NULL unless the database is being searched for damage.
    Task *check;
    Sanctions sanctions[SANCTION_KINDS];
    // In a fleet, these are this server's id, and the last event from before it read the sanctions.
    // Otherwise they are 0.
    uint32_t fleet_id;
    int64_t last_event;
} ServerState;

// This is for local play, and makes whatever is missing. The folder exists. `key_file` may be NULL
// for the one in it. The caller closes the state either way.
bool server_state_open(ServerState *state, const char *directory, const char *key_file,
                       Error *error);
// This refuses a folder that has lost its key or its database. `key_file` is never NULL.
bool server_state_open_whole(ServerState *state, const char *directory, const char *key_file,
                             Error *error);
// This does the same for a database that other servers share, which it takes over. That is NULL
// after a failure.
bool server_state_share(ServerState *state, const char *directory, const char *key_file,
                        Database *database, Error *error);
// A large database can turn out to be damaged after it was opened. Then the server should stop.
bool server_state_is_damaged(const ServerState *state);
// This writes what is waiting. It fails if any of it had to be given up, or if the database is
// damaged.
bool server_state_close(ServerState *state, Error *error);
