#include "store/store.h"

#include "base/alloc.h"
#include "store/transaction.h"
#include "system/log.h"
#include "system/worker.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

// Reads wait this long behind each try at a write to a locked database.
enum { RUNNING_BUSY_TIMEOUT_MS = 250 };

typedef struct {
    Job job;
    Store *store;
    StoreRequest request;
} StoreRequestJob;

struct Store {
    Database *database;
    Worker *database_worker;
    int64_t rounds[MODE_COUNT][2];
    atomic_int outstanding;
    atomic_int reads;
    atomic_int errors;
    atomic_bool failing;
    atomic_bool stopping;
    atomic_bool refused_any;
    // Guards the list of requests that are done.
    pthread_mutex_t lock;
    JobQueue done;
    // A worker of their own, so that a locked database does not hold replays up. Or NULL.
    ReplayFiles *replays;
};

Store *store_start(Database *database, const char *replay_directory) {
    Store *store = alloc_zeroed(1, sizeof *store);
    store->database = database;
    pthread_mutex_init(&store->lock, NULL);
    store->database_worker = worker_start("the database", true);
    store->replays = replay_directory ? replay_files_open(replay_directory) : NULL;
    return store;
}

static bool run_store_request(Job *self, Error *error) {
    StoreRequestJob *job = (StoreRequestJob *)self;
    if (job->store->database->sqlite) {
        sqlite3_busy_timeout(job->store->database->sqlite, job->store->stopping
                                                               ? DATABASE_BUSY_TIMEOUT_MS
                                                               : RUNNING_BUSY_TIMEOUT_MS);
    }
    bool done = store_request_run(&job->request, job->store->database, error);
    job->store->errors += !done;
    if (job->request.failure_is_permanent) {
        log_line("error: the database refuses a write: %s", error->text);
        job->store->refused_any = true;
        return true;
    }
    if (store_request_writes(&job->request)) {
        job->store->failing = !done;
    } else if (!done && job->request.kind != SYNC_FLEET && job->request.kind != LEAVE_FLEET) {
        log_line("error: cannot read the database: %s", error->text);
    }
    return done || !store_request_writes(&job->request);
}

static void finish_store_request(Job *self, bool done) {
    StoreRequestJob *job = (StoreRequestJob *)self;
    Store *store = job->store;
    store->errors += !done;
    store->reads -= !store_request_writes(&job->request);
    if (store_request_writes(&job->request) && (!done || job->request.failure_is_permanent)) {
        store_request_log_unsaved(&job->request);
        store_request_free(&job->request);
        free(job);
        store->outstanding--;
        return;
    }
    pthread_mutex_lock(&store->lock);
    job_queue_push(&store->done, self);
    pthread_mutex_unlock(&store->lock);
    store->outstanding--;
}

void store_add(Store *store, const StoreRequest *request) {
    StoreRequestJob *job = alloc_zeroed(1, sizeof *job);
    JobOrder read_order = request->kind == READ_ARRIVAL || request->kind == SYNC_FLEET
                              ? JOB_PASSES_ALL
                              : JOB_PASSES_FAILURE;
    *job = (StoreRequestJob){{run_store_request, finish_store_request,
                              store_request_writes(request) ? JOB_IN_ORDER : read_order},
                             store,
                             *request};
    if (request->kind == SAVE_ROUND) {
        store->rounds[request->round.mode][request->round.complete]++;
    }
    // Reads must leave room for results.
    store->outstanding++;
    if (!store_request_writes(request) && ++store->reads > STORE_MOST_READS) {
        finish_store_request(&job->job, false);
    } else {
        worker_add(store->database_worker, &job->job);
    }
}

bool store_take_done(Store *store, StoreRequest *request) {
    pthread_mutex_lock(&store->lock);
    Job *job = job_queue_pop(&store->done);
    pthread_mutex_unlock(&store->lock);
    if (!job) {
        return false;
    }
    *request = ((StoreRequestJob *)job)->request;
    free(job);
    return true;
}

int store_outstanding(const Store *store) {
    return store->outstanding;
}

int64_t store_rounds(const Store *store, Mode mode, bool complete) {
    return store->rounds[mode][complete];
}

int store_errors(const Store *store) {
    return store->errors;
}

bool store_is_failing(const Store *store) {
    return store->failing;
}

ReplayFiles *store_replays(const Store *store) {
    return store->replays;
}

bool store_stop(Store *store) {
    if (store->replays) {
        replay_files_close(store->replays);
    }
    store->stopping = true;
    bool all_written = worker_stop(store->database_worker) && !store->refused_any;
    for (StoreRequest request; store_take_done(store, &request);) {
        store_request_free(&request);
    }
    pthread_mutex_destroy(&store->lock);
    database_close(store->database);
    free(store);
    return all_written;
}
