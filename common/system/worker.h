// A worker is a thread that does slow jobs in order, so that a disk never delays a tick.
#pragma once

#include "base/error.h"

enum { WORKER_MOST_JOBS = 16384 };

typedef enum {
    JOB_IN_ORDER,
    // It keeps its place, unless the job at the front has failed and waits to be tried again.
    JOB_PASSES_FAILURE,
    JOB_PASSES_ALL
} JobOrder;

// This is the first member of a larger struct.
typedef struct Job Job;
struct Job {
    bool (*run)(Job *self, Error *error);
    // This frees the job. `done` is false if it never succeeded.
    void (*finish)(Job *self, bool done);
    // One that can pass others must not fail.
    JobOrder order;
    Job *next;
};

// This starts as {0}.
typedef struct {
    Job *first;
    Job *last;
} JobQueue;

void job_queue_push(JobQueue *queue, Job *job);
// This returns NULL if it is empty.
Job *job_queue_pop(JobQueue *queue);

typedef struct Worker Worker;

// `subject` names what it writes to, for the log. With `retries`, a job that fails is tried again
// each second, and holds up those behind it.
Worker *worker_start(const char *subject, bool retries);

// This takes over the job, and never waits. With WORKER_MOST_JOBS waiting, the job is given up.
void worker_add(Worker *worker, Job *job);

// This does what is waiting, up to a failure, and frees the worker. It returns whether every job
// was done.
bool worker_stop(Worker *worker);
