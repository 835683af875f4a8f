#include "system/worker.h"

#include "base/alloc.h"
#include "system/log.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

struct Worker {
    const char *subject;
    bool retries;
    pthread_t thread;
    // Guards everything below.
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Job *first;
    Job *last;
    int waiting;
    bool stopping;
    bool gave_up_any;
};

static void finish_first(Worker *worker, bool done) {
    Job *job = worker->first;
    worker->first = job->next;
    worker->waiting--;
    worker->gave_up_any |= !done;
    job->finish(job, done);
}

static void wait_before_retry(Worker *worker) {
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    deadline.tv_sec++;
    while (!worker->stopping && pthread_cond_clockwait(&worker->changed, &worker->lock,
                                                       CLOCK_MONOTONIC, &deadline) == 0) {
    }
}

static void *do_jobs(void *argument) {
    Worker *worker = argument;
    bool failing = false;
    pthread_mutex_lock(&worker->lock);
    while (worker->first || !worker->stopping) {
        if (!worker->first) {
            pthread_cond_wait(&worker->changed, &worker->lock);
            continue;
        }
        Job *job = worker->first;
        bool last_try = worker->stopping;
        pthread_mutex_unlock(&worker->lock);
        Error error;
        bool done = job->run(job, &error);
        if (done && failing) {
            log_line("writing to %s works again", worker->subject);
        } else if (!done && !failing) {
            log_line("error: cannot write to %s: %s", worker->subject, error.text);
        }
        failing = !done;
        pthread_mutex_lock(&worker->lock);
        if (done || !worker->retries) {
            finish_first(worker, done);
        } else if (last_try) {
            break;
        } else {
            wait_before_retry(worker);
        }
    }
    pthread_mutex_unlock(&worker->lock);
    return NULL;
}

Worker *worker_start(const char *subject, bool retries) {
    Worker *worker = alloc_zeroed(1, sizeof *worker);
    worker->subject = subject;
    worker->retries = retries;
    pthread_mutex_init(&worker->lock, NULL);
    pthread_cond_init(&worker->changed, NULL);
    if (pthread_create(&worker->thread, NULL, do_jobs, worker) != 0) {
        log_line("cannot start the thread that writes to %s", subject);
        abort();
    }
    return worker;
}

void worker_add(Worker *worker, Job *job) {
    pthread_mutex_lock(&worker->lock);
    if (worker->waiting == WORKER_MOST_JOBS) {
        worker->gave_up_any = true;
        job->finish(job, false);
    } else {
        job->next = NULL;
        *(worker->first ? &worker->last->next : &worker->first) = job;
        worker->last = job;
        worker->waiting++;
        pthread_cond_signal(&worker->changed);
    }
    pthread_mutex_unlock(&worker->lock);
}

bool worker_stop(Worker *worker) {
    pthread_mutex_lock(&worker->lock);
    worker->stopping = true;
    pthread_cond_signal(&worker->changed);
    pthread_mutex_unlock(&worker->lock);
    pthread_join(worker->thread, NULL);
    while (worker->first) {
        finish_first(worker, false);
    }
    bool all_done = !worker->gave_up_any;
    pthread_cond_destroy(&worker->changed);
    pthread_mutex_destroy(&worker->lock);
    free(worker);
    return all_done;
}
