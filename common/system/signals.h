// These are the signals that a terminal, an operator or systemd sends to a program.
#pragma once

#include <signal.h>
#include <stdbool.h>

// The set has SIGINT, SIGTERM and SIGHUP.
sigset_t signals_from_outside(void);
// This returns whether SIGINT or SIGTERM has come, and is blocked.
bool signals_stop_is_pending(void);
