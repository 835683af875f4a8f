// All that the server reads from disk or writes to it while it runs. No call on a Store waits.
#pragma once

#include "store/database.h"
#include "store/replay_files.h"
#include "store/store_request.h"

enum { STORE_MOST_READS = 4096 };

typedef struct Store Store;

// Takes over the connection. Replays and the writes that have to wait go in the state directory,
// unless it is NULL.
Store *store_start(Database *database, const char *directory);
typedef void SeeWrite(void *context, const StoreRequest *request);
// Adds the writes that an earlier run left waiting, and shows each to `see`. Call it first.
void store_resume(Store *store, SeeWrite *see, void *context);
// Looks whether the database's file is still in place, and saves it if not. Every write does too.
void store_check(Store *store);

// Takes over what the request owns. Requests run in order, except that reads pass a write that has
// failed, and READ_ARRIVAL and SYNC_FLEET pass everything. Such a write is tried again each second,
// and meanwhile it and those behind it are kept in files. One that has to be given up is logged. A
// read that fails, or is past STORE_MOST_READS, has an empty answer.
void store_add(Store *store, const StoreRequest *request);
// From now on, only this many rounds are kept, or all of them with 0.
void store_keep_rounds(Store *store, int most);
// Gives the oldest request that is done, for the caller to free. A write is on disk by then.
bool store_take_done(Store *store, StoreRequest *request);
// Counts the requests that are neither done nor given up.
int store_outstanding(const Store *store);
// Returns whether any of those is a write.
bool store_has_writes(const Store *store);

// Counts the rounds that it has been given to save.
int64_t store_rounds(const Store *store, Mode mode, bool complete);
// Counts the tries that failed, and the requests that were given up.
int store_errors(const Store *store);
// The latest try at a write failed.
bool store_is_failing(const Store *store);

ReplayFiles *store_replays(const Store *store);

// Writes what is waiting and frees the store. Returns false if a write is neither in the database
// nor in a file for the next run.
bool store_stop(Store *store);

// Carries out one request on the calling thread, which waits for the database. A write is all or
// nothing, and it is safe to try one again.
bool store_request_run(StoreRequest *request, Database *database, Error *error);
