// A program that is killed, or that calls _Exit, writes no counts. tests/coverage.sh links this
// into every program, and the tests then send SIGUSR2 before SIGKILL.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void save_counts(void) __asm__("__gcov_dump");

static void save_and_die(int number) {
    (void)number;
    save_counts();
    raise(SIGKILL);
}

void _Exit(int status) {
    save_counts();
    _exit(status);
}

__attribute__((constructor)) static void listen_for_the_signal(void) {
    signal(SIGUSR2, save_and_die);
}

// A program that runs as another user complains that it cannot write counts, and tests read its
// log.
__attribute__((destructor)) static void end_the_log(void) {
    freopen("/dev/null", "w", stderr);
}
