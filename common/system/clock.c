#include "system/clock.h"

#include <signal.h>
#include <time.h>

Nanos clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * SECOND + now.tv_nsec;
}

struct timespec clock_timespec(Nanos time) {
    return (struct timespec){.tv_sec = (time_t)(time / SECOND), .tv_nsec = (long)(time % SECOND)};
}

static sigset_t stop_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    // A blocked signal would be kept even under nohup.
    struct sigaction hangup;
    sigaction(SIGHUP, NULL, &hangup);
    if (hangup.sa_handler != SIG_IGN) {
        sigaddset(&signals, SIGHUP);
    }
    return signals;
}

void clock_hold_stop_signals(void) {
    sigset_t signals = stop_signals();
    sigprocmask(SIG_BLOCK, &signals, NULL);
    // A closed log pipe is no reason to stop a game.
    signal(SIGPIPE, SIG_IGN);
}

bool clock_sleep_until(Nanos deadline) {
    Nanos left = deadline - clock_now();
    if (left < 0) {
        left = 0;
    }
    struct timespec timeout = clock_timespec(left);
    sigset_t signals = stop_signals();
    return sigtimedwait(&signals, NULL, &timeout) < 0;
}

void clock_sleep_roughly_until(Nanos deadline) {
    struct timespec until = clock_timespec(deadline);
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
}
