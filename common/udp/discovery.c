#include "udp/discovery.h"

#include "system/translate.h"

#include <enet/enet.h>
#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <sodium.h>
#include <string.h>

enum { MOST_TARGETS = 32, ASK_TRIES = 10, SEARCH_TRIES = 4 };
#define TRY_INTERVAL (300 * MILLISECOND)

typedef struct {
    ENetSocket socket;
    // Each try's token is this plus its number, which tells when it was sent.
    uint32_t first_token;
    Nanos sent[ASK_TRIES];
    int tries;
    FoundServers *found;
} Search;

static void take_answer(Search *search) {
    uint8_t data[STATUS_QUERY_BYTES];
    ENetAddress from;
    int size = enet_socket_receive(search->socket, &from, &(ENetBuffer){data, sizeof data}, 1);
    FoundServer server = {{from.host, from.port}};
    uint32_t token = 0;
    if (size <= 0 || !status_decode_answer((Payload){data, (size_t)size}, &token, &server.status) ||
        token - search->first_token >= (uint32_t)search->tries) {
        return;
    }
    server.round_trip = clock_now() - search->sent[token - search->first_token];
    FoundServers *found = search->found;
    // A server answers each try, and on each network that it is on.
    for (int i = 0; i < found->count; i++) {
        if (found->servers[i].status.instance == server.status.instance) {
            return;
        }
    }
    if (found->count < DISCOVERY_MOST_SERVERS) {
        found->servers[found->count++] = server;
    }
}

static bool ask_all(const ENetAddress *targets, int target_count, bool wants_all,
                    FoundServers *found, Error *error) {
    Search search = {enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM), randombytes_random(),
                     .found = found};
    if (search.socket == ENET_SOCKET_NULL) {
        return FAIL(error, _("cannot open a socket: %s"), strerror(errno));
    }
    enet_socket_set_option(search.socket, ENET_SOCKOPT_BROADCAST, 1);
    enet_socket_set_option(search.socket, ENET_SOCKOPT_NONBLOCK, 1);
    found->count = 0;
    while (wants_all ? search.tries < SEARCH_TRIES : search.tries < ASK_TRIES && !found->count) {
        Bytes query = {0};
        status_encode_query(search.first_token + (uint32_t)search.tries, &query);
        Nanos end = (search.sent[search.tries++] = clock_now()) + TRY_INTERVAL;
        for (int i = 0; i < target_count; i++) {
            enet_socket_send(search.socket, &targets[i], &(ENetBuffer){query.data, query.size}, 1);
        }
        bytes_free(&query);
        while (clock_now() < end && (wants_all || !found->count)) {
            enet_uint32 wanted = ENET_SOCKET_WAIT_RECEIVE;
            enet_socket_wait(search.socket, &wanted, 20);
            take_answer(&search);
        }
    }
    enet_socket_destroy(search.socket);
    return true;
}

bool discovery_ask(Address server, FoundServers *found, Error *error) {
    return ask_all(&(ENetAddress){server.host, server.port}, 1, false, found, error) &&
           (found->count > 0 || FAIL(error, _("%s did not answer"), address_text(server).text));
}

bool discovery_search_lan(int port, FoundServers *found, Error *error) {
    struct ifaddrs *interfaces = NULL;
    if (getifaddrs(&interfaces) != 0) {
        return FAIL(error, _("cannot list the networks: %s"), strerror(errno));
    }
    ENetAddress targets[MOST_TARGETS];
    int count = 0;
    for (const struct ifaddrs *next = interfaces; next && count + 1 < MOST_TARGETS;
         next = next->ifa_next) {
        if (next->ifa_addr && next->ifa_addr->sa_family == AF_INET &&
            next->ifa_flags & IFF_BROADCAST) {
            struct sockaddr_in own;
            struct sockaddr_in mask;
            memcpy(&own, next->ifa_addr, sizeof own);
            memcpy(&mask, next->ifa_netmask, sizeof mask);
            targets[count++] =
                (ENetAddress){own.sin_addr.s_addr | ~mask.sin_addr.s_addr, (enet_uint16)port};
        }
    }
    freeifaddrs(interfaces);
    targets[count++] = (ENetAddress){htonl(INADDR_LOOPBACK), (enet_uint16)port};
    return ask_all(targets, count, true, found, error);
}

static bool locate(const char *typed, int default_port, bool must_be_public, Address *address,
                   Error *error) {
    Addresses all;
    if (!address_resolve_all(typed, default_port, &all, error)) {
        return false;
    }
    for (int i = 0; i < all.count; i++) {
        if (must_be_public && !host_is_public(host_from_ipv4(all.items[i].host))) {
            return FAIL(error, _("'%s' is on a private network"), typed);
        }
    }
    ENetAddress targets[MOST_ADDRESSES];
    for (int i = 0; i < all.count; i++) {
        targets[i] = (ENetAddress){all.items[i].host, all.items[i].port};
    }
    FoundServers found = {.count = 0};
    bool answered =
        all.count > 1 && ask_all(targets, all.count, false, &found, error) && found.count > 0;
    *address = answered ? found.servers[0].address : all.items[0];
    if (address->host == INADDR_ANY) {
        address->host = htonl(INADDR_LOOPBACK);
    }
    return true;
}

bool discovery_locate(const char *typed, int default_port, Address *address, Error *error) {
    return locate(typed, default_port, false, address, error);
}

bool discovery_locate_link(const ServerLink *link, Address *address, Error *error) {
    return locate(server_link_authority(link).text, link->port, link->must_be_public, address,
                  error);
}
