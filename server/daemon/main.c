#include "base/alloc.h"
#include "daemon/main_loop.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    daemon_hold_signals();
    Error error;
    if (!keys_start(&error)) {
        log_line("snakefold-server: %s", error.text);
        return EXIT_FAILURE;
    }
    Arguments given = arguments_read(argc, argv);
    Setup *setup = alloc_zeroed(1, sizeof *setup);
    LogQueue *log = log_queue_start((LogStyle){LEVEL_INFO, FORMAT_PLAIN});
    bool good = setup_load(setup, &given, &error);
    if (!good) {
        log_line("%s", error.text);
    } else if (given.check_only) {
        puts("The settings and maps are good.");
    } else {
        log_queue_restyle(log, config_log_style(&setup->config));
        good = daemon_run(&given, setup, log, &error);
        if (!good) {
            log_line(given.solo ? "%s" : "error: %s", error.text);
        }
    }
    log_queue_stop(log);
    setup_free(setup);
    free(setup);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
