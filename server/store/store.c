#include "store/store.h"

#include "base/alloc.h"
#include "system/log.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

typedef struct Job {
    RoundResult round;
    struct Job *next;
} Job;

struct Store {
    sqlite3 *database;
    pthread_t thread;
    // Guards everything below.
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Job *first;
    Job *last;
    int waiting;
    bool stopping;
    bool lost_any;
};

static void log_unsaved(const RoundResult *round) {
    for (int i = 0; i < round->player_count; i++) {
        const Player *player = &round->players[i];
        log_line("error: unsaved result on %s: place %d, score %d: %s", round->map, i + 1,
                 player->tally.score, player->profile.name);
    }
}

static void drop_first(Store *store) {
    Job *job = store->first;
    store->first = job->next;
    store->waiting--;
    free(job->round.players);
    free(job);
}

static void wait_before_retry(Store *store) {
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    deadline.tv_sec++;
    while (!store->stopping &&
           pthread_cond_clockwait(&store->changed, &store->lock, CLOCK_MONOTONIC, &deadline) == 0) {
    }
}

static void *write_jobs(void *argument) {
    Store *store = argument;
    bool failing = false;
    pthread_mutex_lock(&store->lock);
    while (store->first || !store->stopping) {
        if (!store->first) {
            pthread_cond_wait(&store->changed, &store->lock);
            continue;
        }
        const Job *job = store->first;
        bool last_try = store->stopping;
        pthread_mutex_unlock(&store->lock);
        Error error;
        bool written = database_write_round(store->database, &job->round, &error);
        if (written && failing) {
            log_line("the database works again");
        } else if (!written && !failing) {
            log_line("error: cannot write to the database; keeping the results: %s", error.text);
        }
        failing = !written;
        pthread_mutex_lock(&store->lock);
        if (written) {
            drop_first(store);
        } else if (last_try) {
            break;
        } else {
            wait_before_retry(store);
        }
    }
    pthread_mutex_unlock(&store->lock);
    return NULL;
}

Store *store_start(sqlite3 *database) {
    Store *store = alloc_zeroed(1, sizeof *store);
    store->database = database;
    pthread_mutex_init(&store->lock, NULL);
    pthread_cond_init(&store->changed, NULL);
    if (pthread_create(&store->thread, NULL, write_jobs, store) != 0) {
        log_line("cannot start the database thread");
        abort();
    }
    return store;
}

void store_add_round(Store *store, const RoundResult *round) {
    pthread_mutex_lock(&store->lock);
    if (store->waiting == STORE_MOST_WAITING) {
        store->lost_any = true;
        log_unsaved(round);
        free(round->players);
    } else {
        Job *job = alloc_zeroed(1, sizeof *job);
        job->round = *round;
        *(store->first ? &store->last->next : &store->first) = job;
        store->last = job;
        store->waiting++;
        pthread_cond_signal(&store->changed);
    }
    pthread_mutex_unlock(&store->lock);
}

bool store_stop(Store *store) {
    pthread_mutex_lock(&store->lock);
    store->stopping = true;
    pthread_cond_signal(&store->changed);
    pthread_mutex_unlock(&store->lock);
    pthread_join(store->thread, NULL);
    bool all_written = !store->lost_any && !store->first;
    while (store->first) {
        log_unsaved(&store->first->round);
        drop_first(store);
    }
    sqlite3_close(store->database);
    pthread_cond_destroy(&store->changed);
    pthread_mutex_destroy(&store->lock);
    free(store);
    return all_written;
}
