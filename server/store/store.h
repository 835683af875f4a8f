// The thread that writes to the database, so that a slow or locked disk never delays a tick.
#pragma once

#include "store/database.h"

enum { STORE_MOST_WAITING = 16384 };

typedef struct Store Store;

// Takes over the connection.
Store *store_start(sqlite3 *database);

// Takes over the round's players, and never waits for the disk. A write that fails is tried again
// each second. With STORE_MOST_WAITING writes waiting, the round goes to the log instead.
void store_add_round(Store *store, const RoundResult *round);

// Writes what is waiting and frees the store. Returns false if any round went only to the log.
bool store_stop(Store *store);
