#include "play/background_adviser.h"

#include "system/clock.h"

#include <stdlib.h>

#define SLICE_TIME ((TASKS_HAVE_THREADS ? 100 : 8) * MILLISECOND)
enum { POSITIONS_BETWEEN_CLOCKS = 128 };

typedef struct {
    Adviser *adviser;
    MoveList played;
    Advice advice;
} Slice;

static void run_slice(void *data) {
    Slice *slice = data;
    Nanos end = clock_now() + SLICE_TIME;
    do {
        slice->advice = adviser_run(slice->adviser, &slice->played, POSITIONS_BETWEEN_CLOCKS);
    } while (slice->advice.kind == ADVICE_PENDING && clock_now() < end);
}

static void discard_slice(void *data) {
    Slice *slice = data;
    adviser_destroy(slice->adviser);
    free(slice->played.items);
}

Advice background_adviser_ask(BackgroundAdviser *background, const Map *map,
                              const MoveList *played) {
    Slice *done = task_result(background->task);
    if (background->task && !done) {
        return (Advice){.kind = ADVICE_PENDING};
    }
    if (done && done->advice.kind != ADVICE_PENDING && moves_are_equal(&done->played, played)) {
        return done->advice;
    }
    Slice next = {0};
    if (done) {
        next.adviser = done->adviser;
        done->adviser = NULL;
    } else {
        next.adviser = adviser_create(map, (size_t)ADVICE_MOST_MEBIBYTES << 20);
    }
    moves_copy(&next.played, played);
    task_release(background->task);
    background->task = task_start(run_slice, discard_slice, &next, sizeof next);
    return (Advice){.kind = ADVICE_PENDING};
}

const MoveList *background_adviser_win(const BackgroundAdviser *background) {
    const Slice *done = task_result(background->task);
    return adviser_win(done->adviser);
}

void background_adviser_free(BackgroundAdviser *background) {
    task_release(background->task);
    background->task = NULL;
}
