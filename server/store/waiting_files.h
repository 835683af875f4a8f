// The writes that wait for the database, each in a file of its own so that a crash loses none.
#pragma once

#include "store/store_request.h"
#include "system/files.h"

typedef struct {
    Path folder;
    // Files are numbered in the order of their writes.
    int64_t last_number;
} WaitingFiles;

// `take` takes over what the request owns.
typedef void TakeWaitingWrite(void *context, const StoreRequest *request, int64_t number);

// Gives each write that an earlier run left, oldest first. A file that cannot be read is logged,
// and stays.
void waiting_files_read(WaitingFiles *files, TakeWaitingWrite *take, void *context);
// Sets `number`, unless this kind of write is not worth keeping.
bool waiting_files_add(WaitingFiles *files, const StoreRequest *request, int64_t *number,
                       Error *error);
void waiting_files_remove(const WaitingFiles *files, int64_t number);
