#include "programs/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define TIME_TO_EXIT (200 * MILLISECOND)

static int spawn(pid_t *process, const char *command, int input, int output) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    // ENet's sockets would be inherited.
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGPIPE);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    const char *const words[] = {"sh", "-c", command, NULL};
    int fault = posix_spawn(process, "/bin/sh", &files, &attributes, (char *const *)words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return fault;
}

static void shut(int *descriptor) {
    if (*descriptor >= 0) {
        close(*descriptor);
    }
    *descriptor = -1;
}

bool child_start(Child *child, const char *command, Error *error) {
    int input[2] = {-1, -1};
    int output[2] = {-1, -1};
    pid_t process = 0;
    int fault = pipe2(input, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0
                    ? spawn(&process, command, input[0], output[1])
                    : errno;
    shut(&input[0]);
    shut(&output[1]);
    *child = (Child){.process = fault ? 0 : process, .to_child = input[1], .from_child = output[0]};
    if (fault) {
        child_stop(child);
        return FAIL(error, "cannot run '%s': %s", command, strerror(fault));
    }
    fcntl(child->to_child, F_SETFL, O_NONBLOCK);
    fcntl(child->from_child, F_SETFL, O_NONBLOCK);
    return true;
}

void child_close_input(Child *child) {
    // What it was told last is in its pipe by then.
    if (child->to_child >= 0 && child->from_child >= 0) {
        child_exchange(child);
    }
    shut(&child->to_child);
    if (!child->exit_deadline) {
        child->exit_deadline = clock_now() + TIME_TO_EXIT;
    }
}

bool child_can_be_stopped(const Child *child) {
    return child_has_ended(child, &(Text){0}) || clock_now() >= child->exit_deadline;
}

// It is reaped only here, so that its number cannot go to another process before the kill.
void child_stop(Child *child) {
    child_close_input(child);
    if (child->process) {
        while (!child_can_be_stopped(child)) {
            clock_sleep_roughly_until(clock_now() + MILLISECOND);
        }
        kill(-child->process, SIGKILL);
        waitpid(child->process, NULL, 0);
    }
    shut(&child->from_child);
    bytes_free(&child->outbox);
    bytes_free(&child->inbox);
    child->process = 0;
}

void child_exchange(Child *child) {
    if (child->sent < child->outbox.size) {
        ssize_t size = write(child->to_child, child->outbox.data + child->sent,
                             child->outbox.size - child->sent);
        if (size > 0) {
            child->sent += (size_t)size;
        } else if (size < 0 && errno != EAGAIN) {
            shut(&child->to_child);
        }
    }
    if (child->sent == child->outbox.size || child->to_child < 0) {
        child->sent = child->outbox.size = 0;
    }
    char block[CHILD_LONGEST_LINE];
    ssize_t size = read(child->from_child, block, sizeof block);
    if (size > 0) {
        bytes_append(&child->inbox, block, (size_t)size);
    } else if (size == 0) {
        shut(&child->from_child);
    }
}

void child_wait(const Child *child, Nanos deadline) {
    struct pollfd ends[] = {{child->from_child, POLLIN},
                            {child->outbox.size ? child->to_child : -1, POLLOUT}};
    // Its exit closes nothing if it has children of its own, so that is looked for now and then.
    Nanos left = deadline - clock_now();
    int wait_ms = 20;
    if (left <= 0) {
        wait_ms = 0;
    } else if (left < wait_ms * MILLISECOND || child->from_child < 0) {
        wait_ms = 1;
    }
    poll(ends, 2, wait_ms);
}

bool child_take_line(Child *child, ChildLine *line) {
    while (child->inbox.size > 0) {
        const uint8_t *end = memchr(child->inbox.data, '\n', child->inbox.size);
        size_t size = end ? (size_t)(end - child->inbox.data) : child->inbox.size;
        if (!end && size <= CHILD_LONGEST_LINE) {
            return false;
        }
        bool was_skipping = child->skipping;
        snprintf(line->text, sizeof line->text, "%.*s", (int)size, (const char *)child->inbox.data);
        bytes_drop_front(&child->inbox, end ? size + 1 : size);
        child->skipping = !end;
        if (!was_skipping) {
            return true;
        }
    }
    return false;
}

bool child_has_caught_up(const Child *child) {
    int unread = 0;
    return child->outbox.size == 0 && ioctl(child->to_child, FIONREAD, &unread) == 0 && unread == 0;
}

bool child_has_ended(const Child *child, Text *how) {
    siginfo_t info = {0};
    if (waitid(P_PID, (id_t)child->process, &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
        info.si_pid == 0) {
        return false;
    }
    // A shell reports the signal that ended its command as 128 and that signal's number.
    int signal = info.si_code == CLD_EXITED ? info.si_status - 128 : info.si_status;
    if (signal > 0 && sigdescr_np(signal)) {
        *how = text_of("was ended by signal %d (%s)", signal, sigdescr_np(signal));
    } else {
        *how = text_of("exited with status %d%s", info.si_status,
                       info.si_status == 127 ? " (command not found)" : "");
    }
    return true;
}
