#include "bot/bad_link.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "net/datagram.h"

#include <enet/enet.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

// A full link drops what comes next, as a router would.
enum { MOST_IN_FLIGHT = 1024 };

typedef struct {
    Nanos due;
    bool to_server;
    Bytes data;
} Flight;

struct BadLink {
    LinkFaults faults;
    Random random;
    ENetSocket client_side;
    ENetSocket server_side;
    ENetAddress client;
    ENetAddress server;
    Flight *flights;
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

static void take_off(BadLink *link, bool to_server, Nanos now) {
    uint8_t data[DATAGRAM_MOST_BYTES];
    ENetAddress from;
    for (int size = 0;
         (size = enet_socket_receive(to_server ? link->client_side : link->server_side, &from,
                                     &(ENetBuffer){data, sizeof data}, 1)) > 0;) {
        link->client = to_server ? from : link->client;
        if (random_below(&link->random, 100) < link->faults.loss_percent ||
            link->count == MOST_IN_FLIGHT) {
            continue;
        }
        int jitter_micros = link->faults.jitter_ms * 1000;
        Nanos wobble =
            (Nanos)(random_below(&link->random, 2 * jitter_micros + 1) - jitter_micros) * 1000;
        link->flights =
            alloc_reserve(link->flights, &link->capacity, link->count + 1, sizeof(Flight));
        Flight *flight = &link->flights[link->count++];
        *flight = (Flight){now + link->faults.lag_ms * MILLISECOND / 2 + wobble, to_server};
        bytes_append(&flight->data, data, (size_t)size);
    }
}

static void land(BadLink *link, Nanos now) {
    int kept = 0;
    for (int i = 0; i < link->count; i++) {
        Flight flight = link->flights[i];
        if (flight.due > now) {
            link->flights[kept++] = flight;
            continue;
        }
        enet_socket_send(flight.to_server ? link->server_side : link->client_side,
                         flight.to_server ? &link->server : &link->client,
                         &(ENetBuffer){flight.data.data, flight.data.size}, 1);
        bytes_free(&flight.data);
    }
    link->count = kept;
}

int bad_link_socket(const BadLink *link) {
    return link->server_side;
}

Nanos bad_link_next_due(const BadLink *link) {
    Nanos due = INT64_MAX;
    for (int i = 0; i < link->count; i++) {
        due = link->flights[i].due < due ? link->flights[i].due : due;
    }
    return due;
}

void bad_link_pump(BadLink *link, Nanos now) {
    if (link) {
        take_off(link, true, now);
        take_off(link, false, now);
        land(link, now);
    }
}

void bad_link_close(BadLink *link) {
    if (link) {
        take_off(link, true, 0);
        land(link, INT64_MAX);
        enet_socket_destroy(link->client_side);
        enet_socket_destroy(link->server_side);
        free(link->flights);
        free(link);
    }
}
