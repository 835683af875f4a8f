#include "daemon/metrics_page.h"

#include "base/alloc.h"
#include "system/options.h"
#include "udp/udp_listener.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static const Nanos BUCKET_MICROSECONDS[TICK_TIME_BUCKETS] = {100,  250,   500,   1000,  2500,
                                                             5000, 10000, 15625, 62500, 250000};

void tick_times_add(TickTimes *times, Nanos duration) {
    for (int i = 0; i < TICK_TIME_BUCKETS; i++) {
        times->counts[i] += duration <= BUCKET_MICROSECONDS[i] * 1000;
    }
    times->count++;
    times->total += duration;
}

static void describe(Bytes *page, const char *name, const char *type, const char *help) {
    bytes_print(page, "# HELP snakefold_%s %s\n# TYPE snakefold_%s %s\n", name, help, name, type);
}

static void print_tick_times(Bytes *page, const TickTimes *times) {
    describe(page, "tick_duration_seconds", "histogram",
             "Time to take in input, play the ticks that are due and send their frames.");
    for (int i = 0; i < TICK_TIME_BUCKETS; i++) {
        bytes_print(page, "snakefold_tick_duration_seconds_bucket{le=\"%g\"} %" PRId64 "\n",
                    (double)BUCKET_MICROSECONDS[i] / 1e6, times->counts[i]);
    }
    bytes_print(page, "snakefold_tick_duration_seconds_bucket{le=\"+Inf\"} %" PRId64 "\n",
                times->count);
    bytes_print(page, "snakefold_tick_duration_seconds_sum %.6f\n", (double)times->total / SECOND);
    bytes_print(page, "snakefold_tick_duration_seconds_count %" PRId64 "\n", times->count);
}

static void print_refusals(Bytes *page, const Counters *counters) {
    static const char *const REASONS[] = {
        [DISCONNECT_VERSION] = "version",   [DISCONNECT_FULL] = "full",
        [DISCONNECT_NAME] = "name",         [DISCONNECT_MISBEHAVED] = "misbehaved",
        [DISCONNECT_STOPPING] = "stopping", [DISCONNECT_PASSWORD] = "password",
        [DISCONNECT_BANNED] = "banned",     [DISCONNECT_NO_ARENA] = "no_arena",
        [DISCONNECT_STALLED] = "stalled",   [DISCONNECT_KICKED] = "kicked"};
    describe(page, "refusals_total", "counter", "Connections that the server refused or ended.");
    for (int reason = DISCONNECT_VERSION; reason < COUNT_OF(REASONS); reason++) {
        bytes_print(page, "snakefold_refusals_total{reason=\"%s\"} %" PRId64 "\n", REASONS[reason],
                    counters->disconnects[reason]);
    }
}

static void print_by_mode(Bytes *page, const Server *server) {
    const ClientTable *clients = &server->clients;
    int counts[MODE_COUNT][2][2] = {0};
    for (int peer = 0; peer < clients->capacity; peer++) {
        const Client *client = &clients->items[peer];
        if (client->member.room) {
            counts[arena_mode(client->member.room->arena)][client_is_on_websocket(clients, client)]
                  [client->member.hello.bot]++;
        }
    }
    describe(page, "clients", "gauge", "Those who are in an arena.");
    for (int i = 0; i < 4 * MODE_COUNT; i++) {
        bytes_print(page, "snakefold_clients{mode=\"%s\",transport=\"%s\",kind=\"%s\"} %d\n",
                    MODE_NAMES[i / 4], i & 2 ? "websocket" : "udp", i & 1 ? "bot" : "person",
                    counts[i / 4][i / 2 % 2][i % 2]);
    }
    describe(page, "rounds_total", "counter", "Rounds that have ended.");
    for (int i = 0; i < 2 * MODE_COUNT; i++) {
        bytes_print(page, "snakefold_rounds_total{mode=\"%s\",ending=\"%s\"} %" PRId64 "\n",
                    MODE_NAMES[i / 2], i & 1 ? "complete" : "cut_short",
                    store_rounds(server->store, (Mode)(i / 2), i & 1));
    }
}

// Under the names that Prometheus's own libraries use.
static void print_process(Bytes *page, const Gauges *gauges) {
    describe(page, "build_info", "gauge", "Always 1.");
    bytes_print(page, "snakefold_build_info{version=\"%s\",protocol=\"%d\",database=\"%s\"} 1\n",
                program_version(), PROTOCOL_VERSION,
                gauges->server->fleet.id ? "postgresql" : "sqlite");
    Bytes memory = {0};
    const char *resident = file_read_text("/proc/self/statm", 4096, &memory, &(Error){0})
                               ? strchr((const char *)memory.data, ' ')
                               : NULL;
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    const struct {
        const char *name;
        double value;
        const char *help;
    } figures[] = {
        {"cpu_seconds_total", (double)clock() / CLOCKS_PER_SEC, "User and system time."},
        {"resident_memory_bytes", resident ? strtod(resident, NULL) * getpagesize() : 0,
         "Memory in use."},
        {"start_time_seconds", (double)gauges->started_unix, "When it started."},
        {"max_fds", (double)files.rlim_cur, "The most files and sockets that it may open."}};
    for (int i = 0; i < COUNT_OF(figures); i++) {
        const char *name = figures[i].name;
        bytes_print(page, "# HELP process_%s %s\n# TYPE process_%s %s\nprocess_%s %.3f\n", name,
                    figures[i].help, name, i ? "gauge" : "counter", name, figures[i].value);
    }
    bytes_free(&memory);
}

void metrics_page_print(Bytes *page, const Gauges *gauges) {
    const Server *server = gauges->server;
    const Counters *counters = &server->clients.counters;
    const Fleet *fleet = &server->fleet;
    Traffic traffic = udp_listener_traffic(gauges->udp);
    const struct {
        const char *name;
        int64_t value;
        const char *help;
    } plain[] = {
        {"players", server->clients.welcomed, "Players and spectators who are logged in."},
        {"max_players", server->status.max_players, "The most that may be."},
        {"arenas", server->rooms.count, "Open arenas and quests."},
        {"draining", server->clients.draining, "1 while the server waits for rounds to end."},
        {"joins_total", counters->joins, "Entries into an arena."},
        {"ticks_total", server->rooms.ticks.played, "Ticks played, summed over arenas."},
        {"late_ticks_total", server->rooms.ticks.late,
         "Ticks begun over 15.6 ms after they were due."},
        {"skipped_ticks_total", server->rooms.ticks.skipped,
         "Ticks lost to stalls of over 250 ms."},
        {"inputs_total", counters->intents.received, "Turns and boosts received."},
        {"late_inputs_total", counters->intents.late, "Those that came after their tick."},
        {"received_bytes_total", traffic.bytes_in, "UDP payload received."},
        {"sent_bytes_total", traffic.bytes_out, "UDP payload sent to connections."},
        {"received_datagrams_total", traffic.datagrams_in, "Datagrams received."},
        {"sent_datagrams_total", traffic.datagrams_out, "Datagrams sent to connections."},
        {"refused_datagrams_total", traffic.datagrams_refused,
         "Datagrams that were malformed or over a limit."},
        {"store_queue", store_outstanding(server->store),
         "Reads and writes waiting for the database."},
        {"store_errors_total", store_errors(server->store), "Tries at the database that failed."},
        {"store_failing", store_is_failing(server->store) || (fleet->id && !fleet->is_current),
         "1 while the database cannot be used."},
        {"fleet_servers", 1 + fleet->other_count,
         "Live servers that share the database, as last heard."},
        {"redirects_total", counters->redirects, "Clients sent on to another server."},
        {"last_backup_timestamp_seconds", *gauges->last_backup_unix,
         "When the newest scheduled backup was taken, or 0."},
    };
    for (int i = 0; i < COUNT_OF(plain); i++) {
        describe(page, plain[i].name, strstr(plain[i].name, "_total") ? "counter" : "gauge",
                 plain[i].help);
        bytes_print(page, "snakefold_%s %" PRId64 "\n", plain[i].name, plain[i].value);
    }
    print_refusals(page, counters);
    print_by_mode(page, server);
    print_process(page, gauges);
    print_tick_times(page, gauges->tick_times);
}
