// A thread that does slow jobs in order, so that a disk never delays a tick.
#pragma once

#include "base/error.h"

enum { WORKER_MOST_JOBS = 16384 };

// The first member of a larger struct.
typedef struct Job Job;
struct Job {
    bool (*run)(Job *self, Error *error);
    // Frees the job. `done` is false if it never succeeded.
    void (*finish)(Job *self, bool done);
    Job *next;
};

typedef struct Worker Worker;

// `subject` names what it writes to, for the log. With `retries`, a job that fails is tried again
// each second, and holds up those behind it.
Worker *worker_start(const char *subject, bool retries);

// Takes over the job, and never waits. With WORKER_MOST_JOBS waiting, the job is given up.
void worker_add(Worker *worker, Job *job);

// Does what is waiting, up to a failure, and frees the worker. Returns whether every job was done.
bool worker_stop(Worker *worker);
