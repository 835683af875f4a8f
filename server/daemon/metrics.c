#include "daemon/metrics.h"

#include "base/alloc.h"
#include "system/log.h"
#include "system/options.h"
#include "udp/udp_listener.h"

#include <errno.h>
#include <inttypes.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

static const Nanos BUCKET_MICROSECONDS[TICK_TIME_BUCKETS] = {100,  250,   500,   1000,  2500,
                                                             5000, 10000, 15625, 62500, 250000};

void tick_times_add(TickTimes *times, Nanos duration) {
    for (int i = 0; i < TICK_TIME_BUCKETS; i++) {
        if (duration <= BUCKET_MICROSECONDS[i] * 1000) {
            times->counts[i]++;
        }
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

static void print_clients(Bytes *page, const ClientTable *clients) {
    static const char *const TRANSPORTS[] = {"udp", "websocket"};
    static const char *const KINDS[] = {"person", "bot"};
    int counts[MODE_COUNT][COUNT_OF(TRANSPORTS)][COUNT_OF(KINDS)] = {0};
    for (int peer = 0; peer < clients->capacity; peer++) {
        const Client *client = &clients->items[peer];
        if (client->member.room) {
            int transport = client_is_on_websocket(clients, client) ? 1 : 0;
            int kind = client->member.hello.bot ? 1 : 0;
            counts[arena_mode(client->member.room->arena)][transport][kind]++;
        }
    }
    describe(page, "clients", "gauge", "Those who are in an arena.");
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        for (int transport = 0; transport < COUNT_OF(TRANSPORTS); transport++) {
            for (int kind = 0; kind < COUNT_OF(KINDS); kind++) {
                bytes_print(page,
                            "snakefold_clients{mode=\"%s\",transport=\"%s\",kind=\"%s\"} %d\n",
                            MODE_NAMES[mode], TRANSPORTS[transport], KINDS[kind],
                            counts[mode][transport][kind]);
            }
        }
    }
}

static void print_rounds(Bytes *page, const Server *server) {
    describe(page, "rounds_total", "counter", "Rounds that have ended.");
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        bytes_print(page, "snakefold_rounds_total{mode=\"%s\",ending=\"cut_short\"} %" PRId64 "\n",
                    MODE_NAMES[mode], store_rounds(server->store, (Mode)mode, false));
        bytes_print(page, "snakefold_rounds_total{mode=\"%s\",ending=\"complete\"} %" PRId64 "\n",
                    MODE_NAMES[mode], store_rounds(server->store, (Mode)mode, true));
    }
}

static const char *metric_type(const char *name) {
    return strstr(name, "_total") ? "counter" : "gauge";
}

// These have the names that Prometheus's own libraries use.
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
                    figures[i].help, name, metric_type(name), name, figures[i].value);
    }
    bytes_free(&memory);
}

static void print_metrics(Bytes *page, const Gauges *gauges) {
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
        {"host_maps", room_manager_count_host_maps(&server->rooms),
         "Rooms that hold a map from their host."},
        {"host_maps_taken_total", server->host_maps.taken, "Maps from hosts that were taken."},
        {"host_maps_refused_total", server->host_maps.refused, "Those that were refused."},
        {"last_backup_timestamp_seconds", gauges->backups->newest_unix,
         "When the newest scheduled backup was taken, or 0."},
        {"backup_failing", gauges->backups->failure.text[0] != '\0',
         "1 while a scheduled backup is due and cannot be made."},
    };
    for (int i = 0; i < COUNT_OF(plain); i++) {
        describe(page, plain[i].name, metric_type(plain[i].name), plain[i].help);
        bytes_print(page, "snakefold_%s %" PRId64 "\n", plain[i].name, plain[i].value);
    }
    print_refusals(page, counters);
    print_clients(page, &server->clients);
    print_rounds(page, server);
    print_process(page, gauges);
    print_tick_times(page, gauges->tick_times);
}

enum { MOST_CONNECTIONS = 32, IDLE_SECONDS = 10 };

struct Metrics {
    struct MHD_Daemon *http;
    Gauges gauges;
    // A caller who cannot be accepted would keep the descriptor readable for ever.
    bool out_of_descriptors;
};

static unsigned print_page(Bytes *page, const Gauges *gauges, const char *method, const char *url) {
    if (strcmp(method, "GET") != 0 && strcmp(method, "HEAD") != 0) {
        bytes_print(page, "Use GET.\n");
        return MHD_HTTP_METHOD_NOT_ALLOWED;
    }
    if (strcmp(url, "/metrics") == 0) {
        print_metrics(page, gauges);
        return MHD_HTTP_OK;
    }
    bool asks_health = strcmp(url, "/health") == 0;
    bool asks_life = strcmp(url, "/live") == 0;
    if (!asks_health && !asks_life && strcmp(url, "/ready") != 0) {
        bytes_print(page, "There are /metrics, /health, /live and /ready.\n");
        return MHD_HTTP_NOT_FOUND;
    }
    // People can play without the database, and a restart would not mend it.
    if (asks_health && store_is_failing(gauges->server->store)) {
        bytes_print(page, "the database cannot be written to\n");
    } else if (asks_health && gauges->backups->failure.text[0]) {
        bytes_print(page, "no backup was made: %s\n", gauges->backups->failure.text);
    } else if (gauges->server->clients.draining && !asks_life) {
        bytes_print(page, "draining\n");
    } else {
        bytes_print(page, "ok\n");
        return MHD_HTTP_OK;
    }
    return MHD_HTTP_SERVICE_UNAVAILABLE;
}

static enum MHD_Result
answer(void *gauges, struct MHD_Connection *connection, const char *url, const char *method,
       const char *version, const char *upload,
       size_t *upload_size, // NOLINT(readability-non-const-parameter): the library's type
       void **state) {
    (void)version;
    (void)upload;
    (void)upload_size;
    (void)state;
    Bytes page = {0};
    unsigned status = print_page(&page, gauges, method, url);
    struct MHD_Response *response =
        MHD_create_response_from_buffer(page.size, page.data, MHD_RESPMEM_MUST_FREE);
    MHD_add_response_header(response, "Content-Type", "text/plain; version=0.0.4; charset=utf-8");
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

Metrics *metrics_open(Address address, Gauges gauges, Error *error) {
    Metrics *metrics = alloc_zeroed(1, sizeof *metrics);
    metrics->gauges = gauges;
    struct sockaddr_in place = {
        .sin_family = AF_INET, .sin_port = htons(address.port), .sin_addr.s_addr = address.host};
    metrics->http = MHD_start_daemon(MHD_USE_EPOLL, 0, NULL, NULL, answer, &metrics->gauges,
                                     MHD_OPTION_SOCK_ADDR, &place, MHD_OPTION_CONNECTION_LIMIT,
                                     (unsigned)MOST_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT,
                                     (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    if (!metrics->http) {
        error_format(error, "cannot serve metrics on %s: %s", address_text(address).text,
                     strerror(errno));
        free(metrics);
        return NULL;
    }
    address.port = MHD_get_daemon_info(metrics->http, MHD_DAEMON_INFO_BIND_PORT)->port;
    log_line("metrics are at http://%s/metrics", address_text(address).text);
    return metrics;
}

void metrics_close(Metrics *metrics) {
    if (metrics) {
        MHD_stop_daemon(metrics->http);
        free(metrics);
    }
}

int metrics_descriptor(const Metrics *metrics) {
    if (metrics->out_of_descriptors) {
        return -1;
    }
    return MHD_get_daemon_info(metrics->http, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
}

// A connection can have more to do with nothing left to wake its descriptor.
void metrics_serve(Metrics *metrics) {
    int spare = eventfd(0, EFD_CLOEXEC);
    metrics->out_of_descriptors = spare < 0;
    if (spare >= 0) {
        close(spare);
    }
    MHD_UNSIGNED_LONG_LONG wait_ms = 0;
    for (int pass = 0; pass < 4 && wait_ms == 0; pass++) {
        MHD_run(metrics->http);
        if (MHD_get_timeout(metrics->http, &wait_ms) == MHD_NO) {
            return;
        }
    }
}
