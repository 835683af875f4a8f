// What a server keeps in its folder from one run to the next.
#pragma once

#include "clients/name_owners.h"
#include "clients/sanctions.h"
#include "store/store.h"

// Starts as {0}.
typedef struct {
    KeyPair keys;
    Store *store;
    NameOwners names;
    Sanctions sanctions[SANCTION_KINDS];
} ServerState;

// The folder exists. The caller closes the state either way.
bool server_state_open(ServerState *state, const char *directory, Error *error);
// Writes what is waiting. Fails if any of it had to be given up.
bool server_state_close(ServerState *state, Error *error);
