#include "load/bad_link.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "udp/datagram.h"

#include <enet/enet.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

// A full link drops what comes next, as a router would.
enum { MOST_DELAYED = 1024 };

typedef struct {
    Nanos due;
    bool to_server;
    Bytes data;
} DelayedDatagram;

struct BadLink {
    LinkFaults faults;
    Random random;
    ENetSocket client_side;
    ENetSocket server_side;
    ENetAddress client;
    ENetAddress server;
    DelayedDatagram *queue;
    int count;
    int capacity;
};

BadLink *bad_link_open(Address *server, LinkFaults faults, uint64_t seed, Error *error) {
    BadLink *link = alloc_zeroed(1, sizeof *link);
    *link = (BadLink){faults,
                      {seed},
                      enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM),
                      enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM),
                      .server = {server->host, server->port}};
    ENetAddress own = {htonl(INADDR_LOOPBACK), 0};
    if (enet_socket_set_option(link->server_side, ENET_SOCKOPT_NONBLOCK, 1) != 0 ||
        enet_socket_set_option(link->client_side, ENET_SOCKOPT_NONBLOCK, 1) != 0 ||
        enet_socket_bind(link->client_side, &own) != 0 ||
        enet_socket_get_address(link->client_side, &own) != 0) {
        error_format(error, "cannot open a socket: %s", strerror(errno));
        bad_link_close(link);
        return NULL;
    }
    *server = (Address){own.host, own.port};
    return link;
}

static void delay_datagram(BadLink *link, bool to_server, Nanos now) {
    uint8_t data[DATAGRAM_MOST_BYTES];
    ENetAddress from;
    for (int size = 0;
         (size = enet_socket_receive(to_server ? link->client_side : link->server_side, &from,
                                     &(ENetBuffer){data, sizeof data}, 1)) > 0;) {
        link->client = to_server ? from : link->client;
        if (random_below(&link->random, 100) < link->faults.loss_percent ||
            link->count == MOST_DELAYED) {
            continue;
        }
        int jitter_micros = link->faults.jitter_ms * 1000;
        Nanos wobble =
            (Nanos)(random_below(&link->random, 2 * jitter_micros + 1) - jitter_micros) * 1000;
        link->queue =
            alloc_reserve(link->queue, &link->capacity, link->count + 1, sizeof(DelayedDatagram));
        DelayedDatagram *delayed = &link->queue[link->count++];
        *delayed =
            (DelayedDatagram){now + link->faults.lag_ms * MILLISECOND / 2 + wobble, to_server};
        bytes_append(&delayed->data, data, (size_t)size);
    }
}

static void deliver_datagram(BadLink *link, Nanos now) {
    int kept = 0;
    for (int i = 0; i < link->count; i++) {
        DelayedDatagram delayed = link->queue[i];
        if (delayed.due > now) {
            link->queue[kept++] = delayed;
            continue;
        }
        enet_socket_send(delayed.to_server ? link->server_side : link->client_side,
                         delayed.to_server ? &link->server : &link->client,
                         &(ENetBuffer){delayed.data.data, delayed.data.size}, 1);
        bytes_free(&delayed.data);
    }
    link->count = kept;
}

int bad_link_socket(const BadLink *link) {
    return link->server_side;
}

Nanos bad_link_next_due(const BadLink *link) {
    Nanos due = INT64_MAX;
    for (int i = 0; i < link->count; i++) {
        due = link->queue[i].due < due ? link->queue[i].due : due;
    }
    return due;
}

void bad_link_pump(BadLink *link, Nanos now) {
    if (link) {
        delay_datagram(link, true, now);
        delay_datagram(link, false, now);
        deliver_datagram(link, now);
    }
}

void bad_link_close(BadLink *link) {
    if (link) {
        delay_datagram(link, true, 0);
        deliver_datagram(link, INT64_MAX);
        enet_socket_destroy(link->client_side);
        enet_socket_destroy(link->server_side);
        free(link->queue);
        free(link);
    }
}
