#include "simulated_system.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "system/task.h"

#include <pthread.h>
#include <semaphore.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { FIRST_UNIX_TIME = 1800000000 };

struct Task {
    void (*run)(void *data);
    void (*discard)(void *data);
    int holders;
    void *data;
    pthread_t thread;
    sem_t turn;
    Nanos due;
    bool has_run;
    Task *next;
};

typedef struct {
    Nanos now;
    Nanos reading_time;
    Random random;
    Task *tasks;
    // This is NULL while it is the main thread's turn.
    Task *running;
    sem_t turn;
} System;

// The functions that this file replaces have no argument to pass it in.
static System *the_system(void) {
    static System system;
    return &system;
}

static uint32_t random_word(void) {
    return (uint32_t)(random_next(&the_system()->random) >> 32);
}

static void random_bytes(void *const bytes, const size_t size) {
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)bytes)[i] = (uint8_t)random_word();
    }
}

void simulated_system_start(uint64_t seed) {
    static randombytes_implementation seeded = {.random = random_word, .buf = random_bytes};
    System *system = the_system();
    *system = (System){.random = {seed}};
    system->now = 1000 * SECOND + random_word();
    sem_init(&system->turn, 0, 0);
    randombytes_set_implementation(&seeded);
}

void simulated_system_set_reading_time(Nanos time) {
    the_system()->reading_time = time;
}

static void *run_task(void *argument) {
    Task *task = argument;
    sem_wait(&task->turn);
    task->run(task->data);
    task->has_run = true;
    sem_post(&the_system()->turn);
    return NULL;
}

// Each task has a thread, so that it can sleep halfway through. Only one thread runs at a time.
void simulated_system_advance(Nanos time) {
    System *system = the_system();
    system->now += time;
    for (Task **place = &system->tasks; *place;) {
        Task *task = *place;
        if (task->due <= system->now) {
            system->running = task;
            sem_post(&task->turn);
            sem_wait(&system->turn);
            system->running = NULL;
        }
        if (task->has_run) {
            pthread_join(task->thread, NULL);
            *place = task->next;
            task_release(task);
        } else {
            place = &task->next;
        }
    }
}

// A task takes some time, so that the game is drawn while it waits for one.
Task *task_start(void (*run)(void *data), void (*discard)(void *data), const void *data,
                 size_t size) {
    static const int MILLISECONDS[] = {0, 30, 100, 100, 250, 900};
    System *system = the_system();
    Nanos delay = MILLISECONDS[random_below(&system->random, COUNT_OF(MILLISECONDS))] * MILLISECOND;
    Task *task = alloc_zeroed(1, sizeof *task);
    *task = (Task){.run = run,
                   .discard = discard,
                   .holders = 2,
                   .data = memcpy(alloc_zeroed(1, size), data, size),
                   .due = system->now + delay};
    sem_init(&task->turn, 0, 0);
    if (pthread_create(&task->thread, NULL, run_task, task) != 0) {
        abort();
    }
    Task **end = &system->tasks;
    while (*end) {
        end = &(*end)->next;
    }
    *end = task;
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

Nanos clock_now(void) {
    System *system = the_system();
    system->now += system->reading_time;
    return system->now;
}

struct timespec clock_timespec(Nanos time) {
    return (struct timespec){.tv_sec = (time_t)(time / SECOND), .tv_nsec = (long)(time % SECOND)};
}

void clock_sleep_roughly_until(Nanos deadline) {
    System *system = the_system();
    Task *task = system->running;
    if (!task) {
        simulated_system_advance(deadline > system->now ? deadline - system->now : 0);
        return;
    }
    task->due = deadline;
    sem_post(&system->turn);
    sem_wait(&task->turn);
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
time_t time(time_t *copy) {
    time_t now = FIRST_UNIX_TIME + the_system()->now / SECOND;
    if (copy) {
        *copy = now;
    }
    return now;
}
