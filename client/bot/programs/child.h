// A child is a shell command, with lines going in and out. Only child_wait and child_stop wait.
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "system/clock.h"
#include "system/text.h"

#include <sys/types.h>

enum { CHILD_LONGEST_LINE = 4096 };

typedef struct {
    pid_t process;
    // Each is -1 once it has closed.
    int to_child;
    int from_child;
    // The owner appends to this.
    Bytes outbox;
    size_t sent;
    Bytes inbox;
    // The rest of a line that was too long is being dropped.
    bool skipping;
    // Once its input has been closed, it is killed at this time.
    Nanos exit_deadline;
} Child;

typedef struct {
    char text[CHILD_LONGEST_LINE + 1];
} ChildLine;

bool child_start(Child *child, const char *command, Error *error);
void child_close_input(Child *child);
// Once its input is closed, this returns whether it can be stopped without waiting.
bool child_can_be_stopped(const Child *child);
// This gives it a moment from then to exit, and ends its whole process group.
void child_stop(Child *child);

// This writes and reads a bounded amount.
void child_exchange(Child *child);
void child_wait(const Child *child, Nanos deadline);
// A longer line is cut at the limit.
bool child_take_line(Child *child, ChildLine *line);
// It has read all that it was sent.
bool child_has_caught_up(const Child *child);
// This returns false while the child runs. After that it says how the child ended.
bool child_has_ended(const Child *child, Text *how);
