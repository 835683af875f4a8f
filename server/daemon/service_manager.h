// This tells systemd how the server is doing. Without it, or libsystemd, these do nothing.
#pragma once

#include "system/clock.h"

typedef struct {
    bool wanted;
    // This is how often to feed it, and is at most a second.
    Nanos interval;
} Watchdog;

void service_manager_tell(const char *state);
Watchdog watchdog_find(void);
void watchdog_feed(const Watchdog *watchdog);
