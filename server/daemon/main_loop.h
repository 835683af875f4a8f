// Waiting for ticks, signals and the operator, until the server is to stop.
#pragma once

#include "daemon/daemon.h"

// Has the calling thread, and those that it starts, leave signals to daemon_run.
void daemon_hold_signals(void);
// Serves until it is stopped or drained. Takes over the setup's catalog once it has started.
bool daemon_run(const Arguments *given, Setup *setup, LogQueue *log, Error *error);
