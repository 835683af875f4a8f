// All that the server writes to disk. None of these calls waits for it.
#pragma once

#include "base/bytes.h"
#include "store/database.h"

typedef struct Store Store;

// Takes over the connection. Replays go in `replay_directory`, unless it is NULL.
Store *store_start(sqlite3 *database, const char *replay_directory);

// A write to the database that fails is tried again each second. One that has to be given up goes
// to the log instead. The first takes over the round's players.
void store_add_round(Store *store, const RoundResult *round);
void store_add_name(Store *store, const char *name, const Key *owner);

bool store_keeps_replays(const Store *store);
// Appends to the named replay, and leaves `data` empty. A write that fails is not tried again.
void store_add_to_replay(Store *store, const char *file_name, Bytes *data);

// Writes what is waiting and frees the store. Returns false if a write to the database was given
// up.
bool store_stop(Store *store);
