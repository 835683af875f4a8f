#include "store/store.h"

#include "base/alloc.h"

#include "system/log.h"
#include "system/worker.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
    Job job;
    Store *store;
    Errand errand;
} ErrandJob;

struct Store {
    sqlite3 *database;
    Worker *database_worker;
    atomic_int outstanding;
    atomic_int errors;
    atomic_bool failing;
    // Guards the list of errands that are done.
    pthread_mutex_t lock;
    Job *first_done;
    Job *last_done;
    // A worker of their own, so that a locked database does not hold replays up. Or NULL.
    ReplayShelf *replays;
};

Store *store_start(sqlite3 *database, const char *replay_directory) {
    Store *store = alloc_zeroed(1, sizeof *store);
    store->database = database;
    pthread_mutex_init(&store->lock, NULL);
    store->database_worker = worker_start("the database", true);
    store->replays = replay_directory ? replay_shelf_open(replay_directory) : NULL;
    return store;
}

static bool run_errand(Job *self, Error *error) {
    ErrandJob *job = (ErrandJob *)self;
    bool done = errand_run(&job->errand, job->store->database, error);
    job->store->errors += !done;
    if (errand_writes(&job->errand)) {
        job->store->failing = !done;
    } else if (!done) {
        job->errand.text.size = 0;
        log_line("error: cannot read the database: %s", error->text);
    }
    return done || !errand_writes(&job->errand);
}

static void log_unsaved(const Errand *errand) {
    static const char *const KINDS[] = {[SAVE_NAME] = "name",
                                        [SAVE_FEAT] = "achievement",
                                        [SAVE_CHECKPOINT] = "checkpoint",
                                        [SAVE_QUEST] = "quest",
                                        [SAVE_SANCTION] = "ban or mute",
                                        [SAVE_PARDON] = "pardon",
                                        [SAVE_ERASURE] = "erasure"};
    for (int i = 0; i < errand->round.count; i++) {
        const Player *player = &errand->round.finishers[i].player;
        log_line("error: unsaved result on %s: place %d, score %d: %s", errand->subject, i + 1,
                 player->tally.score, player->profile.name);
    }
    if (errand_writes(errand) && errand->kind != SAVE_ROUND) {
        log_line("error: unsaved %s (%s %d) of key %s: %s", KINDS[errand->kind], errand->subject,
                 errand->number, key_text(&errand->key).text, errand->name);
    }
}

static void finish_errand(Job *self, bool done) {
    ErrandJob *job = (ErrandJob *)self;
    Store *store = job->store;
    if (!done) {
        store->errors++;
        log_unsaved(&job->errand);
        errand_free(&job->errand);
        free(job);
        store->outstanding--;
        return;
    }
    pthread_mutex_lock(&store->lock);
    self->next = NULL;
    *(store->first_done ? &store->last_done->next : &store->first_done) = self;
    store->last_done = self;
    pthread_mutex_unlock(&store->lock);
    store->outstanding--;
}

void store_add(Store *store, const Errand *errand) {
    ErrandJob *job = alloc_zeroed(1, sizeof *job);
    *job = (ErrandJob){{run_errand, finish_errand}, store, *errand};
    // Reads must leave room for results while the database is out of use.
    if (++store->outstanding > STORE_MOST_READS && !errand_writes(errand)) {
        finish_errand(&job->job, false);
    } else {
        worker_add(store->database_worker, &job->job);
    }
}

bool store_take_done(Store *store, Errand *errand) {
    pthread_mutex_lock(&store->lock);
    Job *job = store->first_done;
    store->first_done = job ? job->next : NULL;
    pthread_mutex_unlock(&store->lock);
    if (!job) {
        return false;
    }
    *errand = ((ErrandJob *)job)->errand;
    free(job);
    return true;
}

int store_outstanding(const Store *store) {
    return store->outstanding;
}

int store_errors(const Store *store) {
    return store->errors;
}

bool store_is_failing(const Store *store) {
    return store->failing;
}

ReplayShelf *store_replays(const Store *store) {
    return store->replays;
}

bool store_stop(Store *store) {
    if (store->replays) {
        replay_shelf_close(store->replays);
    }
    bool all_written = worker_stop(store->database_worker);
    for (Errand errand; store_take_done(store, &errand);) {
        errand_free(&errand);
    }
    pthread_mutex_destroy(&store->lock);
    sqlite3_close(store->database);
    free(store);
    return all_written;
}
