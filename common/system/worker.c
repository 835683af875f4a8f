#include "system/worker.h"

#include "base/alloc.h"
#include "system/log.h"
#include "system/task.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

struct Worker {
    const char *subject;
    bool retries;
    pthread_t thread;
    // This guards everything below.
    pthread_mutex_t lock;
    pthread_cond_t changed;
    JobQueue in_order;
    JobQueue passing;
    int waiting;
    bool failing;
    bool stopping;
    bool gave_up_any;
};

void job_queue_push(JobQueue *queue, Job *job) {
    job->next = NULL;
    if (queue->first) {
        queue->last->next = job;
    } else {
        queue->first = job;
    }
    queue->last = job;
}

Job *job_queue_pop(JobQueue *queue) {
    Job *job = queue->first;
    queue->first = job ? job->next : NULL;
    return job;
}

static void enqueue(Worker *worker, Job *job) {
    bool passes =
        job->order == JOB_PASSES_ALL || (job->order == JOB_PASSES_FAILURE && worker->failing);
    job_queue_push(passes ? &worker->passing : &worker->in_order, job);
}

static void finish_first(Worker *worker, JobQueue *queue, bool done) {
    Job *job = job_queue_pop(queue);
    worker->waiting--;
    if (!done) {
        worker->gave_up_any = true;
    }
    job->finish(job, done);
}

static bool run_first(Worker *worker, const JobQueue *queue, Error *error) {
    Job *job = queue->first;
    pthread_mutex_unlock(&worker->lock);
    bool done = job->run(job, error);
    pthread_mutex_lock(&worker->lock);
    return done;
}

static void run_passing_job(Worker *worker) {
    finish_first(worker, &worker->passing, run_first(worker, &worker->passing, &(Error){0}));
}

static void wait_before_retry(Worker *worker) {
    JobQueue held = worker->in_order;
    worker->in_order = (JobQueue){0};
    while (held.first) {
        enqueue(worker, job_queue_pop(&held));
    }
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    deadline.tv_sec++;
    do {
        while (worker->passing.first) {
            run_passing_job(worker);
        }
    } while (!worker->stopping &&
             pthread_cond_timedwait(&worker->changed, &worker->lock, &deadline) == 0);
}

// This returns false if the rest have to be given up.
static bool run_next_in_order(Worker *worker) {
    bool last_try = worker->stopping;

    Error error;
    bool done = run_first(worker, &worker->in_order, &error);
    if (done && worker->failing) {
        log_line("writing to %s works again", worker->subject);
    } else if (!done && !worker->failing) {
        log_line("error: cannot write to %s: %s", worker->subject, error.text);
    }
    worker->failing = !done;
    if (done || !worker->retries) {
        finish_first(worker, &worker->in_order, done);
    } else if (last_try) {
        return false;
    } else {
        wait_before_retry(worker);
    }
    return true;
}

static void *do_jobs(void *argument) {
    Worker *worker = argument;
    pthread_mutex_lock(&worker->lock);
    while (worker->waiting > 0 || !worker->stopping) {
        if (worker->passing.first) {
            run_passing_job(worker);
        } else if (!worker->in_order.first) {
            pthread_cond_wait(&worker->changed, &worker->lock);
        } else if (!run_next_in_order(worker)) {
            break;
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
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&worker->changed, &monotonic);
    pthread_condattr_destroy(&monotonic);
    if (TASKS_HAVE_THREADS && pthread_create(&worker->thread, NULL, do_jobs, worker) != 0) {
        log_line("cannot start the thread that writes to %s", subject);
        abort();
    }
    return worker;
}

void worker_add(Worker *worker, Job *job) {
    if (!TASKS_HAVE_THREADS) {
        bool done = job->run(job, &(Error){0});
        if (!done) {
            worker->gave_up_any = true;
        }
        job->finish(job, done);
        return;
    }
    pthread_mutex_lock(&worker->lock);
    if (worker->waiting == WORKER_MOST_JOBS) {
        worker->gave_up_any = true;
        job->finish(job, false);
    } else {
        enqueue(worker, job);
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
    if (TASKS_HAVE_THREADS) {
        pthread_join(worker->thread, NULL);
    }
    while (worker->in_order.first) {
        finish_first(worker, &worker->in_order, false);
    }
    bool all_done = !worker->gave_up_any;
    pthread_cond_destroy(&worker->changed);
    pthread_mutex_destroy(&worker->lock);
    free(worker);
    return all_done;
}
