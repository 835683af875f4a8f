#include "store/store.h"

#include "base/alloc.h"
#include "store/queries.h"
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
    // The lock guards the list of requests that are done.
    pthread_mutex_t lock;
    JobQueue done;
    // Replays have a worker of their own, so that a locked database does not hold them up. This is
    // NULL if none are kept.
    ReplayFiles *replays;
};

static void run_query(Sql *sql, StoreRequest *request) {
    switch (request->kind) {
    case SAVE_ROUND:
        query_save_round(sql, &request->save_round);
        break;
    case SAVE_NAME:
        query_save_name(sql, &request->save_name);
        break;
    case SAVE_ACHIEVEMENT:
        query_save_achievement(sql, &request->save_achievement);
        break;
    case SAVE_CHECKPOINT:
        query_save_checkpoint(sql, &request->save_checkpoint);
        break;
    case SAVE_QUEST:
        query_save_quest(sql, &request->save_quest);
        break;
    case SAVE_SANCTION:
        query_save_sanction(sql, &request->save_sanction);
        break;
    case SAVE_LIFT:
        query_save_lift(sql, &request->save_lift);
        break;
    case SAVE_ERASURE:
        query_save_erasure(sql, &request->save_erasure);
        break;
    case SAVE_REPORT:
        query_save_report(sql, &request->save_report);
        break;
    case SAVE_EVENT:
        query_save_event(sql, &request->save_event);
        break;
    case READ_ACHIEVEMENTS:
        query_read_achievements(sql, &request->read_achievements);
        break;
    case READ_CHECKPOINT:
        query_read_checkpoint(sql, &request->read_checkpoint);
        break;
    case READ_RECORD:
        query_read_record(sql, &request->read_record);
        break;
    case READ_EXPORT:
        query_read_export(sql, &request->read_export);
        break;
    case READ_LEADERBOARD:
        query_read_leaderboard(sql, &request->read_leaderboard);
        break;
    case READ_SANCTIONS:
        query_read_sanctions(sql, &request->read_sanctions);
        break;
    case READ_REPORTS:
        query_read_reports(sql, &request->read_reports);
        break;
    case READ_ARRIVAL:
        query_read_arrival(sql, &request->read_arrival);
        break;
    case READ_NAMED_KEY:
        query_read_named_key(sql, &request->read_named_key);
        break;
    case SYNC_FLEET:
        query_sync_fleet(sql, &request->sync_fleet);
        break;
    case LEAVE_FLEET:
        query_leave_fleet(sql);
        break;
    }
}

// These two results tell of changes to the fleet's tables, which a failure has undone.
static void drop_fleet_results(StoreRequest *request) {
    if (request->kind == READ_ARRIVAL) {
        json_decref(request->read_arrival.result.room);
        request->read_arrival.result.room = NULL;
    } else if (request->kind == SYNC_FLEET) {
        json_decref(request->sync_fleet.result.fleet);
        request->sync_fleet.result.fleet = NULL;
    }
}

bool store_request_run(StoreRequest *request, Database *database, Error *error) {
    bool writes = store_request_writes(request);
    Sql sql = {.database = database, .error = error};
    sql_begin(&sql, writes);
    run_query(&sql, request);
    bool done = sql_finish(&sql);
    request->failure_is_permanent = writes && sql.failure_is_permanent;
    if (!done) {
        drop_fleet_results(request);
        return false;
    }
    // SQLite's log still holds the erased pages as they were.
    if (request->kind == SAVE_ERASURE && database->sqlite) {
        int code = sqlite3_wal_checkpoint_v2(database->sqlite, NULL, SQLITE_CHECKPOINT_TRUNCATE,
                                             NULL, NULL);
        request->save_erasure.result.old_pages_remain = code != SQLITE_OK;
    }
    return true;
}

Store *store_start(Database *database, const char *replay_directory) {
    Store *store = alloc_zeroed(1, sizeof *store);
    store->database = database;
    pthread_mutex_init(&store->lock, NULL);
    store->database_worker = worker_start("the database", true);
    if (replay_directory) {
        store->replays = replay_files_open(replay_directory);
    }
    return store;
}

// Returns false if the worker should try again.
static bool run_job(Job *self, Error *error) {
    StoreRequestJob *job = (StoreRequestJob *)self;
    Store *store = job->store;
    StoreRequest *request = &job->request;
    if (store->database->sqlite) {
        int timeout_ms = store->stopping ? DATABASE_BUSY_TIMEOUT_MS : RUNNING_BUSY_TIMEOUT_MS;
        sqlite3_busy_timeout(store->database->sqlite, timeout_ms);
    }
    bool done = store_request_run(request, store->database, error);
    if (!done) {
        store->errors++;
    }
    if (request->failure_is_permanent) {
        log_line("error: the database refuses a write: %s", error->text);
        store->refused_any = true;
        return true;
    }
    if (store_request_writes(request)) {
        store->failing = !done;
        return done;
    }
    // Heartbeats would fill the log, and their sender reports the loss once.
    if (!done && request->kind != SYNC_FLEET && request->kind != LEAVE_FLEET) {
        log_line("error: cannot read the database: %s", error->text);
    }
    return true;
}

static void finish_job(Job *self, bool done) {
    StoreRequestJob *job = (StoreRequestJob *)self;
    Store *store = job->store;
    bool writes = store_request_writes(&job->request);
    if (!done) {
        store->errors++;
    }
    if (!writes) {
        store->reads--;
    }
    if (writes && (!done || job->request.failure_is_permanent)) {
        store_request_log_unsaved(&job->request);
        store_request_free(&job->request);
        free(job);
    } else {
        pthread_mutex_lock(&store->lock);
        job_queue_push(&store->done, self);
        pthread_mutex_unlock(&store->lock);
    }
    store->outstanding--;
}

static JobOrder order_of(const StoreRequest *request) {
    if (store_request_writes(request)) {
        return JOB_IN_ORDER;
    }
    if (request->kind == READ_ARRIVAL || request->kind == SYNC_FLEET) {
        return JOB_PASSES_ALL;
    }
    return JOB_PASSES_FAILURE;
}

void store_add(Store *store, const StoreRequest *request) {
    StoreRequestJob *job = alloc_zeroed(1, sizeof *job);
    job->job = (Job){.run = run_job, .finish = finish_job, .order = order_of(request)};
    job->store = store;
    job->request = *request;
    if (request->kind == SAVE_ROUND) {
        store->rounds[request->save_round.mode][request->save_round.complete]++;
    }
    store->outstanding++;
    if (!store_request_writes(request)) {
        store->reads++;
        // Reads must leave room in the queue for results.
        if (store->reads > STORE_MOST_READS) {
            finish_job(&job->job, false);
            return;
        }
    }
    worker_add(store->database_worker, &job->job);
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
    bool finished_all = worker_stop(store->database_worker);
    bool all_written = finished_all && !store->refused_any;
    StoreRequest request;
    while (store_take_done(store, &request)) {
        store_request_free(&request);
    }
    pthread_mutex_destroy(&store->lock);
    database_close(store->database);
    free(store);
    return all_written;
}
