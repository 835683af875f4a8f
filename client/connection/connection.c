#include "connection/connection.h"

#include "base/alloc.h"
#include "connection/network.h"
#include "net/background_transport.h"
#include "net/dialling_transport.h"
#include "net/joined_transport.h"
#include "net/memory_transport.h"
#include "system/translate.h"

#include <stdlib.h>
#include <string.h>

// This is the slow part, done in a task.
typedef struct {
    PlayRequest request;
    Key player;
    LocalServers *local_servers;
    int turn;
    // These are the local server's ends of the guests' connections, as one transport, or NULL.
    Transport *guests;
    ServerLink link;
    // This is NULL after a failure, and once the connection has taken it.
    Transport *transport;
    Error error;
} Opening;

static void open_transport(void *data) {
    Opening *opening = data;
    if (opening->transport) {
        return;
    }
    if (play_request_is_local(&opening->request) && opening->request.guest) {
        // Each guest's connection is made as the local server starts, and cannot be made again.
        error_format(&opening->error, _("This player cannot join again until the next game."));
    } else if (play_request_is_local(&opening->request)) {
        opening->transport =
            local_server_open(opening->local_servers, opening->turn, &opening->request,
                              &opening->player, opening->guests, &opening->error);
    } else if (server_link_parse(opening->request.server.text, DEFAULT_PORT, &opening->link,
                                 &opening->error)) {
        opening->transport = network_dial(&opening->link, &opening->error);
    }
}

static void discard_opening(void *data) {
    Transport *transport = ((Opening *)data)->transport;
    if (transport) {
        transport->destroy(transport);
    }
}

static Connection *create(const PlayRequest *request, KeyPair keys, SessionOptions options) {
    Connection *connection = alloc_zeroed(1, sizeof *connection);
    *connection = (Connection){.keys = keys,
                               .request = *request,
                               .options = options,
                               .map_cache = path_for_user(USER_CACHE, "maps")};
    // An invitation's code is for this visit, and the rest is the server to remember.
    char *fragment = strchr(connection->request.server.text, '#');
    if (fragment && fragment > connection->request.server.text) {
        hello_take_fragment(&connection->request.hello, fragment + 1);
        *fragment = '\0';
    }
    connection->options.hello = connection->request.hello;
#ifdef __EMSCRIPTEN__
    // A browser plays in one tab at a time, so all of its tabs and reloads are one run of the game,
    // and the newest takes the seat.
    connection->options.hello.session_id = options.browsing ? 0 : 1;
#endif
    bool local = play_request_is_local(request);
    connection->options.waits_for_restart = !local;
    connection->options.map_cache = local ? NULL : connection->map_cache.text;
    return connection;
}

// This returns the local server's ends as one transport, or NULL if there are no guests.
static Transport *connect_guests(Connection *connection) {
    Transport *all = NULL;
    for (int i = 0; i < connection->request.hello.guests; i++) {
        Transport *server_end = NULL;
        KeyPair guest = key_pair_derive(&connection->keys, i + 1);
        memory_transport_pair(&guest.public, &server_end, &connection->guest_ends[i]);
        if (all) {
            all = joined_transport(all, server_end);
        } else {
            all = server_end;
        }
    }
    return all;
}

Connection *connection_begin(const PlayRequest *request, const KeyPair *keys,
                             LocalServers *local_servers, SessionOptions options) {
    Connection *connection = create(request, *keys, options);
    Opening opening = {.request = *request,
                       .player = keys->public,
                       .local_servers = local_servers,
                       .turn = local_servers->requested};
    if (play_request_is_local(request)) {
        local_servers->requested++;
        opening.guests = connect_guests(connection);
    }
    connection->opening = task_start(open_transport, discard_opening, &opening, sizeof opening);
    return connection;
}

Connection *connection_begin_guest(const PlayRequest *request, Connection *first,
                                   SessionOptions options) {
    Connection *connection =
        create(request, key_pair_derive(&first->keys, request->guest), options);
    Opening opening = {.request = *request, .transport = first->guest_ends[request->guest - 1]};
    first->guest_ends[request->guest - 1] = NULL;
    connection->opening = task_start(open_transport, discard_opening, &opening, sizeof opening);
    return connection;
}

void connection_end(Connection *connection) {
    if (!connection) {
        return;
    }
    if (connection->session) {
        session_destroy(connection->session);
    }
    for (int i = 0; i < MOST_GUESTS; i++) {
        if (connection->guest_ends[i]) {
            connection->guest_ends[i]->destroy(connection->guest_ends[i]);
        }
    }
    task_release(connection->opening);
    free(connection);
}

PlayRequest connection_way_back(const Connection *connection) {
    PlayRequest request = connection->request;
    // A second recording would replace the first.
    request.record = (Path){0};
    // A room on this computer ends with its connection.
    if (connection->session && !play_request_is_local(&request)) {
        request.hello = connection->session->options.hello;
        request.hello.redirects = 0;
    }
    return request;
}

// This runs on the transport's thread.
static bool accepts_key(void *context, const Key *key, Error *error) {
    Connection *connection = context;
    KeyCheck pins = known_servers_check(&connection->known_servers);
    connection->server_key = *key;
    connection->key_refused = !pins.accepts(pins.context, key, error);
    return !connection->key_refused;
}

// This runs on the transport's thread too.
static Transport *dial(void *context, const char *address) {
    const Connection *connection = context;
    ServerLink link;
    Error error;
    const char *server = address[0] ? address : connection->request.server.text;
    if (!server_link_parse(server, DEFAULT_PORT, &link, &error)) {
        return NULL;
    }
    link.must_be_public = dialling_transport_must_be_public(connection->options.dialler, address);
    return network_dial(&link, &error);
}

static void join(Connection *connection, Opening *opening, Nanos now) {
    Transport *transport = opening->transport;
    opening->transport = NULL;
    if (!play_request_is_local(&connection->request)) {
        KnownServers *known = &connection->known_servers;
        known_servers_init(known, path_for_user(USER_DATA, "known-servers").text,
                           opening->link.host, opening->link.port);
        known->has_trusted = connection->request.has_trusted;
        known->trusted = connection->request.trusted;
        connection->options.dialler = dialling_transport(transport, dial, connection);
        transport =
            secure_transport_for_client(connection->options.dialler, &connection->keys,
                                        (KeyCheck){.accepts = accepts_key, .context = connection});
    }
    Bytes keep_alive = {0};
    message_encode(&(Message){.type = MESSAGE_KEEP_ALIVE}, &keep_alive);
    if (TASKS_HAVE_THREADS) {
        // The proof of a password is bound to the handshake.
        bool has_password = connection->options.hello.password[0];
        transport = background_transport(transport, &keep_alive, has_password);
    }
    connection->session = session_create(transport, &connection->options, now);
    bytes_free(&keep_alive);
}

// This returns NULL until the opening has succeeded.
static Opening *check_opening(Connection *connection) {
    Opening *opening = task_result(connection->opening);
    if (opening && !opening->transport) {
        connection->ending = opening->error;
        return NULL;
    }
    return opening;
}

void connection_update(Connection *connection, Nanos now) {
    if (connection->ending.text[0]) {
        return;
    }
    if (!connection->session) {
        Opening *opening = check_opening(connection);
        if (opening) {
            join(connection, opening, now);
        }
    }
    if (connection->session) {
        session_update(connection->session, now);
        if (connection->session->state == SESSION_ENDED) {
            connection->ending = connection->session->ending;
        }
#ifdef __EMSCRIPTEN__
        if (connection->session->newer_version) {
            network_fetch_newer_game(connection->session->newer_version);
        }
#endif
    }
}

bool connection_await_server(Connection *connection, Error *error) {
    while (!connection->ending.text[0] && !check_opening(connection)) {
        clock_sleep_roughly_until(clock_now() + 2 * MILLISECOND);
    }
    *error = connection->ending;
    return !connection->ending.text[0];
}
