#include "platform/storage.h"

#include "base/alloc.h"
#include "system/translate.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

struct StorageJob {
    Job job;
    StorageWrite *write;
    StorageFinish *finish;
    void *data;
    Error error;
    bool written;
    // This is set once the worker has finished with the job.
    atomic_bool ready;
    StorageJob *next;
};

// To the worker it always succeeds, since a failure is for its owner to report.
static bool run(Job *self, Error *unused) {
    (void)unused;
    StorageJob *job = (StorageJob *)self;
    job->written = job->write(job->data, &job->error);
    return true;
}

static void mark_ready(Job *self, bool ran) {
    StorageJob *job = (StorageJob *)self;
    if (!ran) {
        // Translators: Too many writes are waiting, so this one was given up.
        error_format(&job->error, _("the disk is too far behind"));
    }
    job->ready = true;
}

void storage_add(Storage *storage, StorageWrite *write, StorageFinish *finish, const void *data,
                 size_t size) {
    StorageJob *job = alloc_zeroed(1, sizeof *job);
    job->job = (Job){.run = run, .finish = mark_ready};
    job->write = write;
    job->finish = finish;
    job->data = alloc_zeroed(1, size);
    memcpy(job->data, data, size);
    if (storage->first) {
        storage->last->next = job;
    } else {
        storage->first = job;
    }
    storage->last = job;
    if (!storage->worker) {
        storage->worker = worker_start("the player's files", false);
    }
    worker_add(storage->worker, &job->job);
}

void storage_poll(Storage *storage) {
    while (storage->first && storage->first->ready) {
        StorageJob *job = storage->first;
        storage->first = job->next;
        job->finish(job->data, job->written ? NULL : &job->error);
        free(job->data);
        free(job);
    }
}

void storage_flush(Storage *storage) {
    // Finishing one write can add another.
    while (storage->worker) {
        worker_stop(storage->worker);
        storage->worker = NULL;
        storage_poll(storage);
    }
}
