#include "web/http_server.h"

#include "base/alloc.h"
#include "net/rate_limit.h"
#include "web/static_files.h"
#include "web/tls_relay.h"
#include "websocket/stream.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/eventfd.h>
#include <unistd.h>

#define REQUEST_TIME (10 * SECOND)
#define DOWNLOAD_TIME (180 * SECOND)
enum {
    IDLE_SECONDS = 10,
    // A browser sends the cookies of every application on the domain, and the library holds them
    // twice.
    CONNECTION_MEMORY_BYTES = 64 << 10,
    MOST_UNSENT_BYTES = 4096,
    MOST_STALL_MS = 30000,
    KEY_LENGTH = 24
};
static const Rate CONNECTIONS_PER_ADDRESS = {.interval = 50 * MILLISECOND, .burst = 200};

typedef struct {
    int socket;
    Host address;
    Nanos deadline;

} HttpConnection;

struct HttpServer {
    struct MHD_Daemon *daemon;
    // This is NULL without a certificate.
    TlsRelay *relay;
    int wake;
    // This guards the rest.
    pthread_mutex_t lock;
    WebSettings settings;
    Certificate *certificate;
    RateTable connection_limits;
    // These are those that are not WebSockets, and have not been told to end.
    HttpConnection *waiting[MOST_HTTP_CONNECTIONS];
    int waiting_count;
    Bytes upgrades;
    bool is_closing;
};

static void forget(HttpServer *server, const HttpConnection *connection) {
    for (int i = 0; i < server->waiting_count; i++) {
        if (server->waiting[i] == connection) {
            server->waiting[i] = server->waiting[--server->waiting_count];
        }
    }
}

// The library notices, and closes the socket.
static void cut_off(HttpServer *server, const HttpConnection *connection) {
    shutdown(connection->socket, SHUT_RDWR);
    forget(server, connection);
}

// The caller holds the lock.
static bool may_connect(HttpServer *server, Host address) {
    Host subscriber = host_subscriber(address);
    return rate_allows(CONNECTIONS_PER_ADDRESS,
                       rate_table_entry(&server->connection_limits, &subscriber, sizeof subscriber),
                       clock_now());
}

static enum MHD_Result accepts(void *data, const struct sockaddr *sender, socklen_t size) {
    (void)size;
    HttpServer *server = data;
    Host address = host_from_socket_address(sender);
    Host subscriber = host_subscriber(address);
    pthread_mutex_lock(&server->lock);
    int open = 0;
    for (int i = 0; i < server->waiting_count; i++) {
        if (host_equals(host_subscriber(server->waiting[i]->address), subscriber)) {
            open++;
        }
    }
    bool good = !address_is_limited(server->settings.limits, address) ||
                proxies_include(&server->settings.proxies, address) ||
                (open < MOST_HTTP_CONNECTIONS_PER_ADDRESS && may_connect(server, address));
    pthread_mutex_unlock(&server->lock);
    return good ? MHD_YES : MHD_NO;
}

static HttpConnection *note_start(HttpServer *server, struct MHD_Connection *library) {
    if (server->waiting_count == MOST_HTTP_CONNECTIONS) {
        const HttpConnection *first_due = server->waiting[0];
        for (int i = 1; i < server->waiting_count; i++) {
            if (server->waiting[i]->deadline < first_due->deadline) {
                first_due = server->waiting[i];
            }
        }
        cut_off(server, first_due);
    }
    const struct sockaddr *sender =
        MHD_get_connection_info(library, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
    HttpConnection *connection = alloc_zeroed(1, sizeof *connection);
    connection->address = host_from_socket_address(sender);
    connection->socket =
        MHD_get_connection_info(library, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    connection->deadline = clock_now() + REQUEST_TIME;
    server->waiting[server->waiting_count++] = connection;
    return connection;
}

static void note_connection(void *data, struct MHD_Connection *library, void **own,
                            enum MHD_ConnectionNotificationCode change) {
    HttpServer *server = data;
    HttpConnection *connection = *own;
    pthread_mutex_lock(&server->lock);
    if (change == MHD_CONNECTION_NOTIFY_STARTED) {
        *own = note_start(server, library);
    } else if (connection) {
        forget(server, connection);

        free(connection);
    }
    pthread_mutex_unlock(&server->lock);
}

static HttpConnection *connection_of(struct MHD_Connection *library) {
    return MHD_get_connection_info(library, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

// A proxy may add a header of its own after one that the client made up.
static enum MHD_Result join_forwarded(void *list, enum MHD_ValueKind kind, const char *name,
                                      const char *value) {
    (void)kind;
    if (value && strcasecmp(name, "X-Forwarded-For") == 0) {
        bytes_print(list, "%s,", value);
    }
    return MHD_YES;
}

// The caller holds the lock.
static Host client_of(const HttpServer *server, struct MHD_Connection *library) {
    Bytes forwarded = {0};
    MHD_get_connection_values(library, MHD_HEADER_KIND, join_forwarded, &forwarded);
    bytes_put_fixed(&forwarded, 0, 1);
    Host client = proxies_find_client(&server->settings.proxies, connection_of(library)->address,
                                      (const char *)forwarded.data);
    bytes_free(&forwarded);
    return client;
}

// A proxy's connections are everyone's, so each request through one counts as a connection.
static bool is_too_frequent(HttpServer *server, struct MHD_Connection *library) {
    pthread_mutex_lock(&server->lock);
    Host client = client_of(server, library);
    bool is_proxied = !host_equals(client, connection_of(library)->address);
    bool is_refused = is_proxied && address_is_limited(server->settings.limits, client) &&
                      !may_connect(server, client);
    pthread_mutex_unlock(&server->lock);
    return is_refused;
}

static void hand_over(void *data, struct MHD_Connection *library, void *state,
                      const char *first_bytes, size_t size, MHD_socket socket,
                      struct MHD_UpgradeResponseHandle *handle) {
    (void)state;
    HttpServer *server = data;
    pthread_mutex_lock(&server->lock);
    Upgrade upgrade = {.socket = socket, .address = client_of(server, library), .handle = handle};
    bytes_append(&upgrade.first_bytes, first_bytes, size);
    forget(server, connection_of(library));
    bool is_closing = server->is_closing;
    if (!is_closing) {
        bytes_append(&server->upgrades, &upgrade, sizeof upgrade);
    }
    eventfd_write(server->wake, 1);
    pthread_mutex_unlock(&server->lock);
    if (is_closing) {
        upgrade_close(&upgrade);
    }
}

static enum MHD_Result upgrade(HttpServer *server, struct MHD_Connection *library) {
    const char *key = MHD_lookup_connection_value(library, MHD_HEADER_KIND, "Sec-WebSocket-Key");
    const char *version =
        MHD_lookup_connection_value(library, MHD_HEADER_KIND, "Sec-WebSocket-Version");
    if (!key || strlen(key) != KEY_LENGTH || !version || strcmp(version, "13") != 0) {
        return static_files_refuse(library, MHD_HTTP_BAD_REQUEST,
                                   "A WebSocket needs version 13, and a key.\n");
    }
    struct MHD_Response *response = MHD_create_response_for_upgrade(hand_over, server);
    MHD_add_response_header(response, "Upgrade", "websocket");
    MHD_add_response_header(response, "Sec-WebSocket-Accept", stream_accept_key(key).text);
    enum MHD_Result result = MHD_queue_response(library, MHD_HTTP_SWITCHING_PROTOCOLS, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result
answer(void *data, struct MHD_Connection *library, const char *url, const char *method,
       const char *version, const char *upload,
       size_t *upload_size, // NOLINT(readability-non-const-parameter): the library's type
       void **state) {
    (void)version;
    (void)upload;
    HttpServer *server = data;
    bool gets = strcmp(method, "GET") == 0;
    if (!gets && strcmp(method, "HEAD") != 0) {
        return static_files_refuse(library, MHD_HTTP_METHOD_NOT_ALLOWED, "Use GET.\n");
    }
    // An answer before the second call would end the connection after it.
    if (!*state || *upload_size > 0) {
        *state = server;
        return *upload_size > 0 ? MHD_NO : MHD_YES;
    }
    if (is_too_frequent(server, library)) {
        return static_files_refuse(library, MHD_HTTP_TOO_MANY_REQUESTS,
                                   "Your address has sent too many requests.\n");
    }
    const char *protocol = MHD_lookup_connection_value(library, MHD_HEADER_KIND, "Upgrade");
    if (gets && protocol && strcasecmp(protocol, "websocket") == 0) {
        return upgrade(server, library);
    }
    pthread_mutex_lock(&server->lock);
    Path root = server->settings.root;
    Text public_url = server->settings.public_url;
    bool allows_other_sockets = server->settings.allows_other_sockets;
    connection_of(library)->deadline = clock_now() + DOWNLOAD_TIME;
    pthread_mutex_unlock(&server->lock);
    return static_files_answer(library, root.text, url, public_url.text, allows_other_sockets);
}

// This returns -1 on failure.
static int listen_on(Host address, int *port) {
    struct sockaddr_in6 six = {.sin6_family = AF_INET6, .sin6_port = htons((uint16_t)*port)};
    struct sockaddr_in four = {.sin_family = AF_INET, .sin_port = htons((uint16_t)*port)};
    memcpy(&six.sin6_addr, address.bytes, sizeof address.bytes);
    memcpy(&four.sin_addr, address.bytes + sizeof address.bytes - sizeof four.sin_addr,
           sizeof four.sin_addr);
    int type = SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC;
    int listener = host_is_ipv4(address) ? -1 : socket(AF_INET6, type, 0);
    // A kernel may have no IPv6.
    bool is_ipv4 = listener < 0 && (host_is_ipv4(address) || host_equals(address, (Host){{0}}));
    if (is_ipv4) {
        listener = socket(AF_INET, type, 0);
    }
    struct sockaddr *place = is_ipv4 ? (struct sockaddr *)&four : (struct sockaddr *)&six;
    socklen_t size = is_ipv4 ? sizeof four : sizeof six;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    setsockopt(listener, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    // Connections inherit these. A stalled player shows as one, and the kernel keeps no long queue
    // of stale frames for them.
    setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(listener, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){MOST_UNSENT_BYTES}, sizeof(int));
    setsockopt(listener, IPPROTO_TCP, TCP_USER_TIMEOUT, &(int){MOST_STALL_MS}, sizeof(int));
    if (listener >= 0 && (bind(listener, place, size) != 0 || listen(listener, SOMAXCONN) != 0 ||
                          getsockname(listener, place, &size) != 0)) {
        int cause = errno;
        close(listener);
        errno = cause;
        return -1;
    }
    *port = ntohs(is_ipv4 ? four.sin_port : six.sin6_port);
    return listener;
}

static Certificate *take_from_relay(void *context, int socket, const struct sockaddr *sender,
                                    socklen_t size) {
    HttpServer *server = context;
    bool is_taken = MHD_add_connection(server->daemon, socket, sender, size) == MHD_YES;
    pthread_mutex_lock(&server->lock);
    Certificate *certificate = is_taken ? certificate_hold(server->certificate) : NULL;
    pthread_mutex_unlock(&server->lock);
    return certificate;
}

HttpServer *http_server_open(Host address, int *port, const WebSettings *settings,
                             int most_websockets, Error *error) {
    HttpServer *server = alloc_zeroed(1, sizeof *server);
    pthread_mutex_init(&server->lock, NULL);
    rate_table_init(&server->connection_limits);
    server->wake = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    http_server_configure(server, settings);
    bool secure = settings->certificate[0];
    int listener = listen_on(address, port);
    if (listener >= 0) {
        server->daemon = MHD_start_daemon(
            MHD_USE_EPOLL_INTERNAL_THREAD | MHD_USE_ITC | MHD_ALLOW_UPGRADE |
                (secure ? MHD_USE_NO_LISTEN_SOCKET : 0),
            0, accepts, server, answer, server, MHD_OPTION_NOTIFY_CONNECTION, note_connection,
            server, MHD_OPTION_CONNECTION_LIMIT,
            (unsigned)(most_websockets + 2 * MOST_HTTP_CONNECTIONS), MHD_OPTION_CONNECTION_TIMEOUT,
            (unsigned)IDLE_SECONDS, MHD_OPTION_CONNECTION_MEMORY_LIMIT,
            (size_t)CONNECTION_MEMORY_BYTES, secure ? MHD_OPTION_END : MHD_OPTION_LISTEN_SOCKET,
            listener, MHD_OPTION_END);
    }
    if (!server->daemon) {
        error_format(error, "cannot serve the page on TCP port %d: %s", *port, strerror(errno));
        http_server_close(server);
        return NULL;
    }
    if (secure) {
        server->relay = tls_relay_start(listener, take_from_relay, server);
    }
    return server;
}

void http_server_close(HttpServer *server) {
    tls_relay_stop(server->relay);
    pthread_mutex_lock(&server->lock);
    server->is_closing = true;
    pthread_mutex_unlock(&server->lock);
    Upgrade late;
    while (http_server_take_upgrade(server, &late)) {
        upgrade_close(&late);
    }
    if (server->daemon) {
        MHD_stop_daemon(server->daemon);
    }
    close(server->wake);
    certificate_release(server->certificate);
    rate_table_free(&server->connection_limits);
    bytes_free(&server->upgrades);
    pthread_mutex_destroy(&server->lock);
    free(server);
}

void http_server_configure(HttpServer *server, const WebSettings *settings) {
    Certificate *fresh =
        settings->certificate[0]
            ? certificate_create(settings->certificate, settings->private_key, &(Error){0})
            : NULL;
    pthread_mutex_lock(&server->lock);
    server->settings = *settings;
    certificate_release(server->certificate);
    server->certificate = fresh;
    pthread_mutex_unlock(&server->lock);
}

int http_server_descriptor(const HttpServer *server) {
    return server->wake;
}

bool http_server_take_upgrade(HttpServer *server, Upgrade *upgrade) {
    pthread_mutex_lock(&server->lock);
    bool any = server->upgrades.size > 0;
    if (any) {
        memcpy(upgrade, server->upgrades.data, sizeof *upgrade);
        bytes_drop_front(&server->upgrades, sizeof *upgrade);
    } else {
        eventfd_read(server->wake, &(eventfd_t){0});
    }
    pthread_mutex_unlock(&server->lock);
    return any;
}

void upgrade_close(Upgrade *upgrade) {
    MHD_upgrade_action(upgrade->handle, MHD_UPGRADE_ACTION_CLOSE);
    bytes_free(&upgrade->first_bytes);
}

void http_server_expire(HttpServer *server, Nanos now) {
    pthread_mutex_lock(&server->lock);
    for (int i = server->waiting_count - 1; i >= 0; i--) {
        if (now > server->waiting[i]->deadline) {
            cut_off(server, server->waiting[i]);
        }
    }
    pthread_mutex_unlock(&server->lock);
}
