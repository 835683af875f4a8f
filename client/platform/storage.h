// Writing the player's files in the background and in order, so that a disk never delays a frame.
#pragma once

#include "system/worker.h"

#include <stddef.h>

// Runs in the background, and may use only its data.
typedef bool StorageWrite(void *data, Error *error);
// Runs afterwards, on the thread that added the write. `failure` is NULL if all went well.
typedef void StorageFinish(void *data, const Error *failure);

typedef struct StorageJob StorageJob;

// Starts as {0}. All calls come from one thread.
typedef struct {
    Worker *worker;
    // The jobs that have not been finished are listed oldest first.
    StorageJob *first;
    StorageJob *last;
} Storage;

// Both functions get the same copy of `data`. If the disk is thousands of writes behind, this one
// is skipped, and finishes as a failure.
void storage_add(Storage *storage, StorageWrite *write, StorageFinish *finish, const void *data,
                 size_t size);
// Finishes the writes that are done. Never waits.
void storage_poll(Storage *storage);
// Waits for every write and finishes it, which leaves nothing to free.
void storage_flush(Storage *storage);
