#include "store/store.h"

#include "base/alloc.h"
#include "store/copies.h"
#include "store/database.h"
#include "store/name_claims.h"
#include "store/queries.h"
#include "store/rescue.h"
#include "store/waiting_files.h"
#include "system/log.h"
#include "system/worker.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

// Reads wait this long behind each try at a write to a locked database.
enum { RUNNING_BUSY_TIMEOUT_MS = 250 };

typedef struct StoreRequestJob StoreRequestJob;
struct StoreRequestJob {
    Job job;
    Store *store;
    StoreRequest request;
    // This is the number of the file in which the write waits, or 0.
    int64_t file_number;
    StoreRequestJob *next_in_memory;
};

struct Store {
    // This comes first, so that the job can find its store.
    Job check;
    atomic_bool is_checking;
    // This is NULL while a file that took the database's place cannot be opened.
    Database *database;
    // Each of these is empty if there is none.
    Path directory;
    Path database_file;
    WaitingFiles waiting;
    bool files_are_failing;
    Worker *database_worker;
    // Only the store's owner uses these two.
    int64_t rounds[MODE_COUNT][2];
    NameClaims claims;
    atomic_int most_rounds;
    atomic_int outstanding;
    atomic_int reads;
    atomic_int writes;
    atomic_int errors;
    atomic_bool failing;
    atomic_bool stopping;
    atomic_bool is_out_of_place;
    atomic_bool lost_any;
    atomic_int left_in_files;
    // The lock guards the requests that are done, and the list of writes that are only in memory.
    pthread_mutex_t lock;
    JobQueue done;
    StoreRequestJob *first_in_memory;
    StoreRequestJob *last_in_memory;
    // Replays have a worker of their own, so that a locked database does not hold them up. This is
    // NULL if none are kept.
    ReplayFiles *replays;
};

// NOLINTNEXTLINE(readability-function-size): in one switch, the compiler finds any missing kind.
static void run_query(Sql *sql, StoreRequest *request) {
    switch (request->kind) {
    case SAVE_ROUND:
        query_save_round(sql, &request->save_round);
        query_drop_old_rounds(sql);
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
    case SAVE_HELP:
        query_save_help(sql, &request->save_help);
        break;
    case SAVE_QUEST:
        query_save_quest(sql, &request->save_quest);
        break;
    case SAVE_DAILY:
        query_save_daily(sql, &request->save_daily);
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
    case READ_DAILY:
        query_read_daily(sql, &request->read_daily);
        break;
    case READ_DAILY_BOARD:
        query_read_daily_board(sql, &request->read_daily_board);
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

// SQLite's log still holds erased pages as they were. This fails while anyone is reading them.
static bool empty_log(Database *database) {
    return sqlite3_wal_checkpoint_v2(database->sqlite, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL,
                                     NULL) == SQLITE_OK;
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
    if (request->kind == SAVE_ERASURE && database->sqlite) {
        request->save_erasure.result.old_pages_remain = !empty_log(database);
    }
    return true;
}

// A browser's files are its own, and nobody can delete them under it.
static void note_database_file(Store *store) {
    const char *file = NULL;
    if (TASKS_HAVE_THREADS && store->database->sqlite) {
        file = sqlite3_db_filename(store->database->sqlite, "main");
    }
    store->database_file = path_of("%s", file ? file : "");
}

Store *store_start(Database *database, const char *directory) {
    Store *store = alloc_zeroed(1, sizeof *store);
    store->database = database;
    pthread_mutex_init(&store->lock, NULL);
    store->database_worker = worker_start("the database", true);
    if (directory) {
        store->directory = path_of("%s", directory);
        store->waiting.folder = path_of("%s/waiting", directory);
        store->replays = replay_files_open(path_of("%s/replays", directory).text);
        note_database_file(store);
    }
    return store;
}

static void remember_in_memory(Store *store, StoreRequestJob *job) {
    pthread_mutex_lock(&store->lock);
    if (store->first_in_memory) {
        store->last_in_memory->next_in_memory = job;
    } else {
        store->first_in_memory = job;
    }
    store->last_in_memory = job;
    pthread_mutex_unlock(&store->lock);
}

// Writes end in order, so one that is on the list at all is its first.
static void forget_in_memory(Store *store, const StoreRequestJob *job) {
    pthread_mutex_lock(&store->lock);
    if (store->first_in_memory == job) {
        store->first_in_memory = job->next_in_memory;
    }
    pthread_mutex_unlock(&store->lock);
}

static StoreRequestJob *oldest_in_memory(Store *store) {
    pthread_mutex_lock(&store->lock);
    StoreRequestJob *job = store->first_in_memory;
    pthread_mutex_unlock(&store->lock);
    return job;
}

static void put_writes_in_files(Store *store) {
    if (!store->directory.text[0]) {
        return;
    }
    Error error;
    for (StoreRequestJob *job = oldest_in_memory(store); job; job = oldest_in_memory(store)) {
        if (!waiting_files_add(&store->waiting, &job->request, &job->file_number, &error)) {
            if (!store->files_are_failing) {
                log_line("error: results wait only in memory: %s", error.text);
            }
            store->files_are_failing = true;
            return;
        }
        store->files_are_failing = false;
        forget_in_memory(store, job);
    }
}

static bool keep_database_in_place(Store *store, Error *error) {
    if (!store->database_file.text[0]) {
        return true;
    }
    bool in_place = rescue_if_moved(&store->database, store->database_file.text, error);
    if (!in_place && !store->is_out_of_place) {
        log_line("error: %s", error->text);
    }
    store->is_out_of_place = !in_place;
    return in_place;
}

static bool try_request(Store *store, StoreRequest *request, Error *error) {
    if (store_request_writes(request) && !keep_database_in_place(store, error)) {
        return false;
    }
    if (!store->database) {
        return FAIL(error, "%s cannot be opened", store->database_file.text);
    }
    if (store->database->sqlite) {
        int timeout_ms = store->stopping ? DATABASE_BUSY_TIMEOUT_MS : RUNNING_BUSY_TIMEOUT_MS;
        sqlite3_busy_timeout(store->database->sqlite, timeout_ms);
    }
    store->database->most_rounds = store->most_rounds;
    return store_request_run(request, store->database, error);
}

// A crash just before the file is removed makes the next run repeat the write, which is safe.
static void end_write(Store *store, StoreRequestJob *job) {
    SaveErasure *erasure = &job->request.save_erasure;
    if (job->request.kind == SAVE_ERASURE && erasure->backup_folder) {
        erasure->result.copies_remain =
            !copies_erase(store->directory.text, erasure->backup_folder, &erasure->player);
        // The reader may have been a backup, which has ended by now.
        if (erasure->result.old_pages_remain) {
            erasure->result.old_pages_remain = !empty_log(store->database);
        }
    }
    if (job->file_number) {
        waiting_files_remove(&store->waiting, job->file_number);
    }
}

// Returns false if the worker should try again.
static bool run_job(Job *self, Error *error) {
    StoreRequestJob *job = (StoreRequestJob *)self;
    Store *store = job->store;
    StoreRequest *request = &job->request;
    bool done = try_request(store, request, error);
    if (!done) {
        store->errors++;
    }
    if (request->failure_is_permanent) {
        log_line("error: the database refuses a write: %s", error->text);
        end_write(store, job);
        return true;
    }
    if (store_request_writes(request)) {
        store->failing = !done;
        if (done) {
            end_write(store, job);
        } else {
            put_writes_in_files(store);
        }
        return done;
    }
    // Heartbeats would fill the log, and their sender reports the loss once.
    if (!done && request->kind != SYNC_FLEET && request->kind != LEAVE_FLEET) {
        log_line("error: cannot read the database: %s", error->text);
    }
    return true;
}

static void give_up_write(Store *store, StoreRequestJob *job) {
    if (job->file_number && !job->request.failure_is_permanent) {
        store->left_in_files++;
    } else {
        store_request_log_unsaved(&job->request);
        store->lost_any = true;
    }
    store_request_free(&job->request);
    free(job);
}

static void finish_job(Job *self, bool done) {
    StoreRequestJob *job = (StoreRequestJob *)self;
    Store *store = job->store;
    bool writes = store_request_writes(&job->request);
    if (!done) {
        store->errors++;
    }
    if (writes) {
        forget_in_memory(store, job);
        store->writes--;
    } else {
        store->reads--;
    }
    if (writes && (!done || job->request.failure_is_permanent)) {
        give_up_write(store, job);
    } else {
        pthread_mutex_lock(&store->lock);
        job_queue_push(&store->done, self);
        pthread_mutex_unlock(&store->lock);
    }
    store->outstanding--;
}

static bool run_check(Job *self, Error *error) {
    Store *store = (Store *)self;
    keep_database_in_place(store, error);
    if (store->failing) {
        put_writes_in_files(store);
    }
    return true;
}

static void finish_check(Job *self, bool done) {
    (void)done;
    ((Store *)self)->is_checking = false;
}

void store_check(Store *store) {
    if (!atomic_exchange(&store->is_checking, true)) {
        store->check = (Job){.run = run_check, .finish = finish_check, .order = JOB_PASSES_ALL};
        worker_add(store->database_worker, &store->check);
    }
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

static void add_job(Store *store, const StoreRequest *request, int64_t file_number) {
    StoreRequestJob *job = alloc_zeroed(1, sizeof *job);
    job->job = (Job){.run = run_job, .finish = finish_job, .order = order_of(request)};
    job->store = store;
    job->request = *request;
    job->file_number = file_number;
    bool writes = store_request_writes(request);
    store->outstanding++;
    if (writes) {
        store->writes++;
    } else {
        store->reads++;
    }
    // The worker has to have room for a check, and reads must leave room for results.
    if (store->outstanding >= WORKER_MOST_JOBS || (!writes && store->reads > STORE_MOST_READS)) {
        finish_job(&job->job, false);
        return;
    }
    if (request->kind == SAVE_NAME) {
        name_claims_add(&store->claims, &request->save_name.player);
    }
    if (writes && !file_number) {
        remember_in_memory(store, job);
    }
    worker_add(store->database_worker, &job->job);
    if (writes && store->failing) {
        store_check(store);
    }
}

void store_add(Store *store, const StoreRequest *request) {
    if (request->kind == SAVE_ROUND) {
        store->rounds[request->save_round.mode][request->save_round.complete]++;
    }
    add_job(store, request, 0);
}

typedef struct {
    Store *store;
    SeeWrite *see;
    void *context;
} Resumption;

static void resume_write(void *context, const StoreRequest *request, int64_t number) {
    const Resumption *resumption = context;
    resumption->see(resumption->context, request);
    add_job(resumption->store, request, number);
}

void store_resume(Store *store, SeeWrite *see, void *context) {
    waiting_files_read(&store->waiting, resume_write,
                       &(Resumption){.store = store, .see = see, .context = context});
}

void store_keep_rounds(Store *store, int most) {
    store->most_rounds = most;
}

// A look at a name passes the writes that wait, and so any claim to it among them.
static void apply_claims(NameClaims *claims, StoreRequest *done) {
    if (done->kind == SAVE_NAME) {
        name_claims_remove(claims, &done->save_name.player);
    } else if (done->kind == READ_ARRIVAL && !done->read_arrival.result.name_owner.found) {
        done->read_arrival.result.name_owner =
            name_claims_find(claims, done->read_arrival.player.name);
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
    apply_claims(&store->claims, request);
    return true;
}

int store_outstanding(const Store *store) {
    return store->outstanding;
}

bool store_has_writes(const Store *store) {
    return store->writes > 0;
}

int64_t store_rounds(const Store *store, Mode mode, bool complete) {
    return store->rounds[mode][complete];
}

int store_errors(const Store *store) {
    return store->errors;
}

bool store_is_failing(const Store *store) {
    return store->failing || store->is_out_of_place;
}

ReplayFiles *store_replays(const Store *store) {
    return store->replays;
}

bool store_stop(Store *store) {
    if (store->replays) {
        replay_files_close(store->replays);
    }
    store->stopping = true;
    worker_stop(store->database_worker);
    bool all_kept = keep_database_in_place(store, &(Error){0}) && !store->lost_any;
    if (store->left_in_files > 0) {
        log_line("warning: %d writes wait in %s, and will be stored at the next start",
                 (int)store->left_in_files, store->waiting.folder.text);
    }
    StoreRequest request;
    while (store_take_done(store, &request)) {
        store_request_free(&request);
    }
    name_claims_free(&store->claims);
    pthread_mutex_destroy(&store->lock);
    database_close(store->database);
    free(store);
    return all_kept;
}
