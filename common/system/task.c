#include "system/task.h"

#include "base/alloc.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

struct Task {
    void (*run)(void *data);
    void (*discard)(void *data);
    // The owner and the thread each hold the task until they have finished with it.
    atomic_int holders;
    void *data;
};

static void *work(void *argument) {
    Task *task = argument;
    task->run(task->data);
    task_release(task);
    return NULL;
}

Task *task_start(void (*run)(void *data), void (*discard)(void *data), const void *data,
                 size_t size) {
    Task *task = alloc_zeroed(1, sizeof *task);
    *task = (Task){.run = run,
                   .discard = discard,
                   .holders = 2,
                   .data = memcpy(alloc_zeroed(1, size), data, size)};
    if (!TASKS_HAVE_THREADS) {
        work(task);
        return task;
    }
    pthread_t thread;
    if (pthread_create(&thread, NULL, work, task) != 0) {
        abort();
    }
    pthread_detach(thread);
    return task;
}

void *task_result(Task *task) {
    return task && task->holders == 1 ? task->data : NULL;
}

void task_release(Task *task) {
    if (task && --task->holders == 0) {
        if (task->discard) {
            task->discard(task->data);
        }
        free(task->data);
        free(task);
    }
}
