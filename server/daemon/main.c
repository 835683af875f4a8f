// The server starts, and then waits for ticks, signals and the operator until it is to stop.
#include "base/alloc.h"
#include "daemon/daemon_commands.h"
#include "daemon/reload.h"
#include "daemon/service_manager.h"
#include "fleet/drain.h"
#include "server/update.h"
#include "system/signals.h"
#include "udp/udp_listener.h"
#include "web/web_listener.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <unistd.h>

#define PRUNING_INTERVAL (600 * SECOND)
// ENet needs regular service for as long as any connection may be half made.
#define QUIET_TIME (12 * SECOND)

// Threads that start later inherit this, so only the main loop takes signals.
static void hold_signals(void) {
    sigset_t signals = signals_from_outside();
    sigprocmask(SIG_BLOCK, &signals, NULL);
    // A log that nobody reads any more must not end the games.
    signal(SIGPIPE, SIG_IGN);
    // Nor must a limit on the size of files, which then acts as a full disk.
    signal(SIGXFSZ, SIG_IGN);
}

typedef struct {
    int signals;
    bool was_asked_to_stop;
    bool waits_for_database;
    bool stopping;
    Nanos next_update;
    Nanos next_housekeeping;
    Nanos next_pruning;
    Nanos last_busy;
    int64_t datagrams_seen;
    Watchdog watchdog;
} Loop;

// An orchestrator may discard the state directory, where the writes would wait for the next start.
static bool has_drained(const Daemon *daemon, Loop *loop, Nanos now) {
    const Server *server = daemon->server;
    if (!server->clients.draining || !server_is_idle(server)) {
        return false;
    }
    if (!server->fleet.id || !store_has_writes(server->store) ||
        now >= server->fleet.drain_deadline) {
        return true;
    }
    if (store_is_failing(server->store) && !loop->waits_for_database) {
        loop->waits_for_database = true;
        log_line("warning: the drain waits for the database to take the last results");
    }
    return false;
}

static void update(Daemon *daemon, Loop *loop, Nanos now) {
    Server *server = daemon->server;
    int64_t ticks = server->rooms.ticks.played;
    loop->next_update = server_update(server, now);
    if (server->rooms.ticks.played > ticks) {
        tick_times_add(&daemon->tick_times, clock_now() - now);
    }
    int64_t datagrams = udp_listener_traffic(daemon->udp).datagrams_in;
    if (!server_is_idle(server) || datagrams != loop->datagrams_seen ||
        (daemon->web && web_listener_connections(daemon->web) > 0)) {
        loop->last_busy = now;
    }
    loop->datagrams_seen = datagrams;
    if (has_drained(daemon, loop, now) || server_state_is_damaged(&daemon->state)) {
        loop->stopping = true;
    }
    map_watch_poll(&daemon->watch, server, now);
    reload_poll(daemon);
    backup_schedule_poll(&daemon->backups, &daemon->config);
    if (daemon->config.settings.record && now >= loop->next_pruning) {
        loop->next_pruning = now + PRUNING_INTERVAL;
        replay_files_prune(store_replays(daemon->state.store), daemon->config.retention);
    }
}

static void take_signal(Daemon *daemon, Loop *loop) {
    struct signalfd_siginfo signal;
    if (read(loop->signals, &signal, sizeof signal) != sizeof signal) {
        return;
    }
    if (signal.ssi_signo == SIGTERM && daemon->config.drains_on_stop && !loop->was_asked_to_stop) {
        loop->was_asked_to_stop = true;
        drain_start(&daemon->server->fleet);
    } else if (signal.ssi_signo == SIGHUP) {
        daemon->wants_reload = true;
    } else {
        loop->stopping = true;
    }
}

// A busy server reads its socket by the clock, which costs half as much as waking for each
// datagram. A quiet one sleeps until something comes.
static void wait_and_serve(Daemon *daemon, Loop *loop) {
    enum { SIGNALS, OPERATOR, METRICS, PLAYERS, WEB_PLAYERS };
    Nanos now = clock_now();
    bool quiet = now - loop->last_busy > QUIET_TIME && !daemon->loading && !daemon->given.solo &&
                 !daemon->state.fleet_id;
    struct pollfd sources[] = {
        [SIGNALS] = {loop->signals, POLLIN},
        [OPERATOR] = {daemon->admin_server ? admin_server_descriptor(daemon->admin_server) : -1,
                      POLLIN},
        [METRICS] = {daemon->metrics ? metrics_descriptor(daemon->metrics) : -1, POLLIN},
        [PLAYERS] = {quiet ? udp_listener_descriptor(daemon->udp) : -1, POLLIN},
        [WEB_PLAYERS] = {quiet && daemon->web ? web_listener_descriptor(daemon->web) : -1, POLLIN}};
    Nanos wait = (quiet ? loop->next_housekeeping : loop->next_update) - now;
    struct timespec timeout = clock_timespec(wait < 0 ? 0 : wait);
    ppoll(sources, COUNT_OF(sources), &timeout, NULL);
    now = clock_now();
    bool housekeeping = now >= loop->next_housekeeping;
    if (housekeeping) {
        loop->next_housekeeping = now + loop->watchdog.interval;
        watchdog_feed(&loop->watchdog);
        store_check(daemon->state.store);
    }
    if (sources[SIGNALS].revents) {
        take_signal(daemon, loop);
    }
    if (daemon->admin_server && (housekeeping || sources[OPERATOR].revents)) {
        admin_server_serve(daemon->admin_server, now);
    }
    if (daemon->metrics && (housekeeping || sources[METRICS].revents)) {
        metrics_serve(daemon->metrics);
    }
    if (sources[OPERATOR].revents) {
        loop->last_busy = now;
    }
    if (quiet || now >= loop->next_update) {
        update(daemon, loop, clock_now());
    }
    // An operator's command holds the games up as much as a slow tick does.
    Nanos busy = clock_now() - now;
    if (busy > daemon->tick_times.longest) {
        daemon->tick_times.longest = busy;
    }
}

static void serve(Daemon *daemon) {
    sigset_t signals = signals_from_outside();
    Loop loop = {.signals = signalfd(-1, &signals, SFD_CLOEXEC),
                 .last_busy = daemon->started - QUIET_TIME,
                 .watchdog = watchdog_find()};
    log_line("this server's key is %s", key_text(&daemon->state.keys.public).text);
    log_line("listening on %s", address_text(daemon->address).text);
    service_manager_tell("READY=1");
    while (!loop.stopping) {
        wait_and_serve(daemon, &loop);
    }
    log_line("stopping");
    service_manager_tell("STOPPING=1");
    close(loop.signals);
    server_disconnect_all(daemon->server);
    transport_linger(daemon->transport);
}

// This serves until it is stopped or drained. It takes over the setup's catalog once it has
// started.
static bool run_daemon(const Arguments *given, Setup *setup, LogQueue *log, Error *error) {
    Daemon *daemon = alloc_zeroed(1, sizeof *daemon);
    *daemon =
        (Daemon){.given = *given, .config = setup->config, .log = log, .started = clock_now()};
    bool good = daemon_open(daemon, &setup->catalog, daemon_commands_run, error);
    if (good) {
        moderation_set_access(&daemon->server->moderation, &setup->access, clock_now());
        serve(daemon);
    }
    reload_abandon(daemon);
    if (!daemon_close(daemon, error)) {
        good = false;
    }
    free(daemon);
    return good;
}

int main(int argc, char **argv) {
    hold_signals();
    Error error;
    if (!keys_start(&error)) {
        log_line("snakefold-server: %s", error.text);
        return EXIT_FAILURE;
    }
    Arguments given = arguments_read(argc, argv);
    Setup *setup = alloc_zeroed(1, sizeof *setup);
    LogQueue *log = log_queue_start((LogStyle){.least_level = LEVEL_INFO, .format = FORMAT_PLAIN});
    bool good = setup_load(setup, &given, &error);
    if (good && given.check_only) {
        good = backup_schedule_check(&setup->config.backups, &error);
    }
    if (!good) {
        log_line("%s", error.text);
    } else if (given.check_only) {
        puts("The settings and maps are good.");
    } else {
        log_queue_restyle(log, config_log_style(&setup->config));
        good = run_daemon(&given, setup, log, &error);
        if (!good) {
            log_line(given.solo ? "%s" : "error: %s", error.text);
        }
    }
    log_queue_stop(log);
    setup_free(setup);
    free(setup);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
