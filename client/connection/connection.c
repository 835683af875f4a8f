#include "connection/connection.h"

#include "base/alloc.h"
#include "net/secure_transport.h"
#include "net/udp_transport.h"

#include <stdlib.h>

typedef struct {
    ServerText server;
    bool found;
    Address address;
    Error error;
} Lookup;

static void look_up(void *data) {
    Lookup *lookup = data;
    lookup->found =
        address_resolve(lookup->server.text, DEFAULT_PORT, &lookup->address, &lookup->error);
}

Connection *connection_begin(const PlayRequest *request, const KeyPair *keys,
                             LocalServer *local_server, SessionOptions options) {
    Connection *connection = alloc_zeroed(1, sizeof *connection);
    *connection = (Connection){keys, local_server, *request, options,
                               .map_cache = path_for_user(USER_CACHE, "maps")};
    connection->options.hello = request->hello;
    if (!play_request_is_local(request)) {
        connection->options.map_cache = connection->map_cache.text;
        connection->lookup = task_start(look_up, NULL, &(Lookup){request->server}, sizeof(Lookup));
    }
    return connection;
}

void connection_end(Connection *connection) {
    if (!connection) {
        return;
    }
    if (connection->session) {
        session_destroy(connection->session);
    }
    if (connection->started_server) {
        local_server_stop(connection->local_server);
    }
    task_release(connection->lookup);
    free(connection);
}

// A server on this computer has no key worth pinning.
static bool accepts_key(void *context, const Key *key, Error *error) {
    Connection *connection = context;
    KeyCheck pins = known_servers_check(&connection->known_servers);
    connection->server_key = *key;
    connection->key_refused =
        !play_request_is_local(&connection->request) && !pins.accepts(pins.context, key, error);
    return !connection->key_refused;
}

static void dial(Connection *connection, Address address, Nanos now) {
    KnownServers *known = &connection->known_servers;
    known_servers_init(known, path_for_user(USER_DATA, "known-servers").text,
                       connection->request.server.text, address.port);
    known->has_trusted = connection->request.has_trusted;
    known->trusted = connection->request.trusted;
    Transport *udp = udp_transport_dial(address, &connection->ending);
    if (udp) {
        connection->session = session_create(
            secure_transport_for_client(udp, connection->keys, (KeyCheck){accepts_key, connection}),
            &connection->options, now);
    }
}

static void tend_local_server(Connection *connection) {
    LocalServer *server = connection->local_server;
    Error last_words;
    if (!local_server_poll(server, &last_words)) {
        // Until now, the one before may have been saving.
        if (connection->started_server) {
            connection->ending = last_words;
        } else {
            connection->started_server =
                local_server_start(server, &connection->request, &connection->ending);
        }
    }
}

// NULL until it is known, and once the connection has ended.
static const Address *find_address(Connection *connection) {
    const Lookup *lookup = task_result(connection->lookup);
    const Address *address = NULL;
    if (play_request_is_local(&connection->request)) {
        tend_local_server(connection);
        const Address *local = &connection->local_server->address;
        address = connection->started_server && local->port ? local : NULL;
    } else if (lookup && !lookup->found) {
        connection->ending = lookup->error;
    } else if (lookup) {
        address = &lookup->address;
    }
    return connection->ending.text[0] ? NULL : address;
}

void connection_update(Connection *connection, Nanos now) {
    if (connection->ending.text[0]) {
        return;
    }
    const Address *address = find_address(connection);
    if (address && !connection->session) {
        dial(connection, *address, now);
    }
    if (connection->session) {
        session_update(connection->session, now);
        connection->ending = connection->session->state == SESSION_ENDED
                                 ? connection->session->ending
                                 : connection->ending;
    }
}

bool connection_await_address(Connection *connection, Error *error) {
    while (!connection->ending.text[0] && !find_address(connection)) {
        clock_sleep_roughly_until(clock_now() + 2 * MILLISECOND);
    }
    *error = connection->ending;
    return !connection->ending.text[0];
}
