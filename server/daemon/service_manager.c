#include "daemon/service_manager.h"

#ifdef HAVE_SYSTEMD
#include <systemd/sd-daemon.h>
#else
#define sd_notify(unset, state) ((void)(state))
#define sd_watchdog_enabled(unset, microseconds) 0
#endif

void service_manager_tell(const char *state) {
    sd_notify(0, state);
}

Watchdog watchdog_find(void) {
    uint64_t microseconds = 0;
    Watchdog watchdog = {.wanted = sd_watchdog_enabled(0, &microseconds) > 0, .interval = SECOND};
    if (watchdog.wanted && microseconds < 3000000) {
        watchdog.interval = (Nanos)microseconds * 1000 / 3;
    }
    return watchdog;
}

void watchdog_feed(const Watchdog *watchdog) {
    if (watchdog->wanted) {
        service_manager_tell("WATCHDOG=1");
    }
}
