#include "daemon/metrics.h"

#include "base/alloc.h"
#include "system/log.h"

#include <errno.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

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
        metrics_page_print(page, gauges);
        return MHD_HTTP_OK;
    }
    bool asks_health = strcmp(url, "/health") == 0;
    bool asks_life = strcmp(url, "/live") == 0;
    if (!asks_health && !asks_life && strcmp(url, "/ready") != 0) {
        bytes_print(page, "There are /metrics, /health, /live and /ready.\n");
        return MHD_HTTP_NOT_FOUND;
    }
    // People can play without the database, and a restart would lose the writes that wait for it.
    const char *trouble = gauges->server->clients.draining && !asks_life ? "draining" : NULL;
    trouble = asks_health && store_is_failing(gauges->server->store)
                  ? "the database cannot be written to"
                  : trouble;
    bytes_print(page, "%s\n", trouble ? trouble : "ok");
    return trouble ? MHD_HTTP_SERVICE_UNAVAILABLE : MHD_HTTP_OK;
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
    struct sockaddr_in place = {AF_INET, htons(address.port), {address.host}};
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
    return metrics->out_of_descriptors
               ? -1
               : MHD_get_daemon_info(metrics->http, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
}

// A connection can have more to do with nothing left to wake its descriptor.
void metrics_serve(Metrics *metrics) {
    int spare = eventfd(0, EFD_CLOEXEC);
    metrics->out_of_descriptors = spare < 0 || close(spare) != 0;
    MHD_UNSIGNED_LONG_LONG wait_ms = 0;
    for (int pass = 0; pass < 4 && wait_ms == 0; pass++) {
        MHD_run(metrics->http);
        if (MHD_get_timeout(metrics->http, &wait_ms) == MHD_NO) {
            return;
        }
    }
}
