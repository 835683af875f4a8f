// A task is one slow call on a thread of its own, which its owner can walk away from.
#pragma once

#include <stddef.h>

// In a browser a task runs at once, before task_start returns.
#ifdef __EMSCRIPTEN__
enum { TASKS_HAVE_THREADS = 0 };
#else
enum { TASKS_HAVE_THREADS = 1 };
#endif

typedef struct Task Task;

// The task gets a copy of `data`. `discard`, unless it is NULL, frees what the data owns.
Task *task_start(void (*run)(void *data), void (*discard)(void *data), const void *data,
                 size_t size);
// This returns the task's data once it is done, and NULL until then. Both take NULL too.
void *task_result(Task *task);
// This never waits.
void task_release(Task *task);
