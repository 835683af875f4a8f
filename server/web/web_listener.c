#include "web/web_listener.h"

#include "base/alloc.h"
#include "web/http_server.h"
#include "websocket/stream.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

#define LOGIN_TIME (10 * SECOND)
// This leaves time for the last messages to be read, which an abrupt close could lose.
#define CLOSING_TIME (2 * SECOND)
#define READING_TIME (8 * MILLISECOND)
#define SWEEP_INTERVAL (500 * MILLISECOND)
// Past its players, an address gets this many connections on which to be told so.
enum { READ_BYTES = 4096, SPARE_PER_ADDRESS = 8, UPGRADES_PER_POLL = 64, HTTP_SERVER = -1 };
enum { READS_BETWEEN_CLOCK_CHECKS = 32 };

typedef enum { FREE, LOGGING_IN, ADMITTED, CLOSING } PeerState;

typedef struct {
    PeerState state;
    Upgrade connection;
    WebSocketStream stream;
    Nanos deadline;
    bool awaits_flush;
} WebPeer;

typedef struct {
    Transport transport;
    HttpServer *http;
    AddressLimits limits;
    WebPeer *peers;
    int count;
    // These are those that have something to write.
    int *unflushed;
    int unflushed_count;
    int sockets;
    struct epoll_event *ready;
    EventQueue events;
    // The sockets are read once for each run of polls.
    bool has_read;
    Nanos next_sweep;
} WebListener;

static void plan_flush(WebListener *listener, int number) {
    WebPeer *peer = &listener->peers[number];
    if (!peer->awaits_flush && peer->stream.outgoing.size > 0) {
        peer->awaits_flush = true;
        listener->unflushed[listener->unflushed_count++] = number;
    }
}

static void drop(WebListener *listener, int number) {
    WebPeer *peer = &listener->peers[number];
    if (peer->state != CLOSING) {
        event_queue_add(
            &listener->events,
            &(PeerEvent){.type = peer->stream.was_left ? PEER_LEFT : PEER_LOST, .peer = number});
    }
    send(peer->connection.socket, peer->stream.outgoing.data, peer->stream.outgoing.size,
         MSG_NOSIGNAL | MSG_DONTWAIT);
    epoll_ctl(listener->sockets, EPOLL_CTL_DEL, peer->connection.socket, NULL);
    upgrade_close(&peer->connection);
    stream_free(&peer->stream);
    *peer = (WebPeer){.awaits_flush = peer->awaits_flush};
    listener->count--;
}

static void receive(WebListener *listener, int number, Payload bytes, Nanos now) {
    if (stream_receive(&listener->peers[number].stream, bytes, now)) {
        plan_flush(listener, number);
    } else {
        drop(listener, number);
    }
}

// This returns -1 if there is no place. When all are taken, whoever has been longest about logging
// in makes way.
static int find_place(WebListener *listener, Host address) {
    int place = -1;
    int from_address = 0;
    for (int number = listener->transport.peer_capacity - 1; number >= 0; number--) {
        const WebPeer *peer = &listener->peers[number];
        if (peer->state != FREE &&
            host_equals(host_subscriber(peer->connection.address), host_subscriber(address))) {
            from_address++;
        }
        if (peer->state != ADMITTED &&
            (place < 0 || peer->deadline <= listener->peers[place].deadline)) {
            place = number;
        }
    }
    if (place < 0 || (address_is_limited(listener->limits, address) &&
                      from_address >= listener->limits.players + SPARE_PER_ADDRESS)) {
        return -1;
    }
    if (listener->peers[place].state != FREE) {
        drop(listener, place);
    }
    return place;
}

static void take_upgrades(WebListener *listener, Nanos now) {
    for (int i = 0; i < UPGRADES_PER_POLL; i++) {
        Upgrade upgrade;
        if (!http_server_take_upgrade(listener->http, &upgrade)) {
            return;
        }
        int number = find_place(listener, upgrade.address);
        if (number < 0) {
            upgrade_close(&upgrade);
            continue;
        }
        WebPeer *peer = &listener->peers[number];
        *peer = (WebPeer){.state = LOGGING_IN,
                          .connection = upgrade,
                          .deadline = now + LOGIN_TIME,
                          .awaits_flush = peer->awaits_flush};
        listener->count++;
        stream_open(&peer->stream, true, &listener->events, number);
        epoll_ctl(listener->sockets, EPOLL_CTL_ADD, upgrade.socket,
                  &(struct epoll_event){EPOLLIN, {.fd = number}});
        event_queue_add(
            &listener->events,
            &(PeerEvent){.type = PEER_CONNECTED, .peer = number, .address = upgrade.address});
        receive(listener, number, (Payload){upgrade.first_bytes.data, upgrade.first_bytes.size},
                now);
    }
}

static void read_peer(WebListener *listener, int number, Nanos now) {
    uint8_t block[READ_BYTES];
    ssize_t size =
        recv(listener->peers[number].connection.socket, block, sizeof block, MSG_DONTWAIT);
    if (size > 0) {
        receive(listener, number, (Payload){block, (size_t)size}, now);
    } else if (size == 0 || errno != EAGAIN) {
        drop(listener, number);
    }
}

static void read_sockets(WebListener *listener, Nanos now) {
    int capacity = listener->transport.peer_capacity;
    // Upgrades come first, so that a number is never given out in the run of events that ends its
    // last use.
    take_upgrades(listener, now);
    int count = epoll_wait(listener->sockets, listener->ready, capacity + 1, 0);
    Nanos end = clock_now() + READING_TIME;

    // Each pass starts somewhere else, so that running out of time starves nobody.
    for (int i = 0; i < count; i++) {
        if (i % READS_BETWEEN_CLOCK_CHECKS == 0 && clock_now() >= end) {
            break;
        }
        int number = listener->ready[(i + now / MILLISECOND) % count].data.fd;

        if (number != HTTP_SERVER) {
            read_peer(listener, number, now);
        }
    }

    if (now < listener->next_sweep) {
        return;
    }
    listener->next_sweep = now + SWEEP_INTERVAL;
    http_server_expire(listener->http, now);
    for (int number = 0; number < capacity; number++) {
        PeerState state = listener->peers[number].state;
        if ((state == LOGGING_IN || state == CLOSING) && now > listener->peers[number].deadline) {
            drop(listener, number);
        }
    }
}

static bool listener_poll(Transport *self, Nanos now, PeerEvent *event) {
    WebListener *listener = (WebListener *)self;
    if (!listener->has_read) {
        read_sockets(listener, now);
    }
    do {
        listener->has_read = event_queue_take(&listener->events, event);
    } while (listener->has_read && event->type == PEER_MESSAGE &&
             listener->peers[event->peer].state == CLOSING);
    return listener->has_read;
}

static bool is_open(const WebPeer *peer) {
    return peer->state == LOGGING_IN || peer->state == ADMITTED;
}

static void listener_send(Transport *self, int number, Channel channel, Payload payload) {
    WebListener *listener = (WebListener *)self;
    if (is_open(&listener->peers[number])) {
        stream_send(&listener->peers[number].stream, channel, payload);
        plan_flush(listener, number);
    }
}

static size_t listener_backlog(Transport *self, int number) {
    return ((WebListener *)self)->peers[number].stream.outgoing.size;
}

static void listener_admit(Transport *self, int number) {
    WebPeer *peer = &((WebListener *)self)->peers[number];
    if (peer->state == LOGGING_IN) {
        peer->state = ADMITTED;
    }
}

static void listener_close(Transport *self, int number) {
    WebListener *listener = (WebListener *)self;
    WebPeer *peer = &listener->peers[number];
    if (is_open(peer)) {
        peer->state = CLOSING;
        peer->deadline = clock_now() + CLOSING_TIME;
        peer->stream.events = NULL;
        stream_send_close(&peer->stream);
        plan_flush(listener, number);
    }
}

// A socket that has failed shows that when it is read.
static void listener_flush(Transport *self) {
    WebListener *listener = (WebListener *)self;
    int count = listener->unflushed_count;
    listener->unflushed_count = 0;
    for (int i = 0; i < count; i++) {
        int number = listener->unflushed[i];
        WebPeer *peer = &listener->peers[number];
        Bytes *outgoing = &peer->stream.outgoing;
        if (outgoing->size > 0) {
            ssize_t sent = send(peer->connection.socket, outgoing->data, outgoing->size,
                                MSG_NOSIGNAL | MSG_DONTWAIT);
            if (sent > 0) {
                bytes_drop_front(outgoing, (size_t)sent);
            }
        }
        peer->stream.is_stalled = outgoing->size > 0;
        peer->awaits_flush = false;
        plan_flush(listener, number);
    }
}

static void listener_destroy(Transport *self) {
    WebListener *listener = (WebListener *)self;
    for (int number = 0; number < self->peer_capacity; number++) {
        if (listener->peers[number].state != FREE) {
            drop(listener, number);
        }
    }
    http_server_close(listener->http);
    close(listener->sockets);
    event_queue_free(&listener->events);
    free(listener->ready);
    free(listener->unflushed);
    free(listener->peers);
    free(listener);
}

Transport *web_listener_open(Host address, int *port, const WebSettings *settings,
                             int peer_capacity, Error *error) {
    HttpServer *http = http_server_open(address, port, settings, peer_capacity, error);
    if (!http) {
        return NULL;
    }
    size_t capacity = (size_t)peer_capacity;
    WebListener *listener = alloc_zeroed(1, sizeof *listener);
    *listener = (WebListener){.transport = {.peer_capacity = peer_capacity,
                                            .poll = listener_poll,
                                            .send = listener_send,
                                            .backlog = listener_backlog,
                                            .admit = listener_admit,
                                            .close = listener_close,
                                            .connect = transport_do_nothing,
                                            .flush = listener_flush,
                                            .destroy = listener_destroy},
                              .http = http,
                              .limits = settings->limits,
                              .peers = alloc_zeroed(capacity, sizeof(WebPeer)),
                              .unflushed = alloc_zeroed(capacity, sizeof(int)),
                              .sockets = epoll_create1(EPOLL_CLOEXEC),
                              .ready = alloc_zeroed(capacity + 1, sizeof(struct epoll_event))};
    epoll_ctl(listener->sockets, EPOLL_CTL_ADD, http_server_descriptor(http),
              &(struct epoll_event){EPOLLIN, {.fd = HTTP_SERVER}});
    return &listener->transport;
}

void web_listener_configure(Transport *transport, const WebSettings *settings) {
    WebListener *listener = (WebListener *)transport;
    listener->limits = settings->limits;
    http_server_configure(listener->http, settings);
}

int web_listener_connections(const Transport *transport) {
    return ((const WebListener *)transport)->count;
}

int web_listener_descriptor(const Transport *transport) {
    return ((const WebListener *)transport)->sockets;
}
