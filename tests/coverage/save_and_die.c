// A program that is killed, or that calls _Exit, writes no counts. tests/coverage.sh links this
// into every program, and the tests then send SIGUSR2 before SIGKILL.
#include <signal.h>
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

__attribute__((constructor)) static void prepare(void) {
    // A program that runs as another user cannot write counts, and tests read what it prints.
    setenv("GCOV_ERROR_FILE", "/dev/null", 1);
    signal(SIGUSR2, save_and_die);
}
