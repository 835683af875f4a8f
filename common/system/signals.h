// The signals that a terminal, an operator or systemd sends to a program.
#pragma once

#include <signal.h>

// SIGINT, SIGTERM and SIGHUP.
sigset_t signals_from_outside(void);
