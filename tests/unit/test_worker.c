// A worker holds as many jobs as docs/security.md says, and gives up the next at once.

#include "support/fixtures.h"

#include "system/worker.h"

#include <semaphore.h>
#include <stdatomic.h>

typedef struct {
    Job job;
    sem_t *permits;
    atomic_int *given_up;
} HeldJob;

static bool run_held(Job *self, Error *error) {
    (void)error;
    return sem_wait(((HeldJob *)self)->permits) == 0 && sem_post(((HeldJob *)self)->permits) == 0;
}

static void finish_held(Job *self, bool done) {
    if (!done) {
        ++*((HeldJob *)self)->given_up;
    }
    free(self);
}

TEST(writes_that_wait) {
    sem_t permits;
    sem_init(&permits, 0, 0);
    atomic_int given_up = 0;
    Worker *worker = worker_start("a test", false);
    for (int count = 1; count <= 16385; count++) {
        HeldJob *held = alloc_zeroed(1, sizeof *held);
        *held = (HeldJob){{run_held, finish_held}, &permits, &given_up};
        worker_add(worker, &held->job);
        assert_int_equal(given_up, count > 16384);
    }
    sem_post(&permits);
    assert_false(worker_stop(worker));
    assert_int_equal(given_up, 1);
}

RUN_TESTS(cmocka_unit_test(writes_that_wait))
