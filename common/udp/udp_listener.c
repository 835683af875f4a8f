// ENet cannot choose a datagram's source, so each local address gets an ENet host of its own when
// it is first called. Until then its datagrams arrive at the wildcard socket, which tells where
// they were sent.
//
// One host takes only UDP_MOST_PEERS, so a larger server has several for each address. The kernel
// keeps each sender to one of them.
#include "udp/udp_listener.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "system/log.h"
#include "system/translate.h"
#include "udp/udp_host.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

enum {
    // ENet's default lost over half the inputs of 4,000 players, and snapshots on a slow link.
    SOCKET_BUFFER_BYTES = 4 << 20,
    MOST_WILDCARD_DATAGRAMS_PER_ROUND = 32,
    // It leaves room for the kernel to share them out unevenly.
    PEERS_PER_SHARED_HOST = 3400,
    MOST_HOSTS_PER_ADDRESS = UDP_LISTENER_MOST_PEERS / PEERS_PER_SHARED_HOST + 1,
};

typedef struct {
    uint32_t address;
    UdpTransport *udp;
    // For each of its peers that the user knows of, this has the user's number for it.
    int *numbers;
} LocalHost;

typedef struct {
    // This is NULL while the number is free.
    Transport *owner;
    int peer;
} Route;

typedef struct {
    Transport transport;
    uint16_t port;
    // This is -1 when it listens on one address.
    int wildcard;
    int events;
    LocalHost hosts[UDP_MOST_LOCAL_ADDRESSES * MOST_HOSTS_PER_ADDRESS];
    int host_count;
    int hosts_per_address;
    Route *routes;
    AddressLimits limits;
    const ServerStatus *status;
    // This is how far the present round of polling has come.
    int next_host;
    int wildcard_datagrams;
    Traffic traffic;
} Listener;

static void watch(const Listener *listener, int socket) {
    epoll_ctl(listener->events, EPOLL_CTL_ADD, socket, &(struct epoll_event){EPOLLIN});
}

static void enlarge_buffers(ENetSocket socket) {
    enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_BYTES);
    enet_socket_set_option(socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER_BYTES);
}

static void warn_of_small_buffers(ENetSocket socket, int peer_capacity) {
    static const struct {
        int option;
        const char *setting;
        const char *lost;
    } BUFFERS[] = {{SO_RCVBUF, "rmem_max", "inputs"}, {SO_SNDBUF, "wmem_max", "snapshots"}};
    for (int i = 0; i < COUNT_OF(BUFFERS); i++) {
        int granted = 0;
        getsockopt(socket, SOL_SOCKET, BUFFERS[i].option, &granted, &(socklen_t){sizeof granted});
        // The kernel charges about a kilobyte for each small datagram.
        if (granted < peer_capacity * 1024) {
            log_line("warning: net.core.%s is below %d, so a full server will lose %s",
                     BUFFERS[i].setting, SOCKET_BUFFER_BYTES, BUFFERS[i].lost);
        }
    }
}

// The port is open to sharing only for this moment, so a second server is still refused it.
static bool bind_beside_wildcard(const Listener *listener, ENetSocket socket, uint32_t address) {
    enet_socket_set_option(listener->wildcard, ENET_SOCKOPT_REUSEADDR, 1);
    enet_socket_set_option(socket, ENET_SOCKOPT_REUSEADDR, listener->wildcard >= 0);
    bool bound = enet_socket_bind(socket, &(ENetAddress){address, listener->port}) == 0;
    int cause = errno;
    enet_socket_set_option(socket, ENET_SOCKOPT_REUSEADDR, 0);
    enet_socket_set_option(listener->wildcard, ENET_SOCKOPT_REUSEADDR, 0);
    errno = cause;
    return bound;
}

static void close_host(LocalHost *host) {
    host->udp->transport.destroy(&host->udp->transport);
    free(host->numbers);
}

static bool is_unused(const Listener *listener, const LocalHost *host) {
    for (int number = 0; number < listener->transport.peer_capacity; number++) {
        for (int i = 0; i < listener->hosts_per_address; i++) {
            if (listener->routes[number].owner == &host[i].udp->transport) {
                return false;
            }
        }
    }
    return true;
}

// The first binds before it offers to share the port, so that a second server is still refused it.
static bool open_host(Listener *listener, uint32_t address, bool is_first, LocalHost *host) {
    int capacity = min_int(listener->transport.peer_capacity, UDP_MOST_PEERS);
    UdpTransport *udp = udp_host_create(capacity, &listener->traffic);
    if (!udp) {
        return false;
    }
    int socket = udp->host->socket;
    setsockopt(socket, SOL_SOCKET, SO_REUSEPORT, &(int){!is_first}, sizeof(int));
    ENetAddress bound;
    if (!bind_beside_wildcard(listener, socket, address) ||
        enet_socket_get_address(socket, &bound) != 0) {
        int cause = errno;
        udp->transport.destroy(&udp->transport);
        errno = cause;
        return false;
    }
    listener->port = bound.port;
    setsockopt(socket, SOL_SOCKET, SO_REUSEPORT, &(int){listener->hosts_per_address > 1},
               sizeof(int));
    enlarge_buffers(socket);
    udp_guard_listen(udp, &listener->limits, &listener->status);
    watch(listener, socket);
    *host = (LocalHost){
        .address = address, .udp = udp, .numbers = alloc_zeroed((size_t)capacity, sizeof(int))};
    return true;
}

static bool open_hosts(Listener *listener, uint32_t address, LocalHost *hosts) {
    for (int opened = 0; opened < listener->hosts_per_address; opened++) {
        if (!open_host(listener, address, opened == 0, &hosts[opened])) {
            int cause = errno;
            for (int i = 0; i < opened; i++) {
                close_host(&hosts[i]);
            }
            errno = cause;
            return false;
        }
    }
    return true;
}

// This returns the first of the address's hosts, or NULL if there is none and none can be made.
static LocalHost *host_for(Listener *listener, uint32_t address) {
    int count = listener->hosts_per_address;
    LocalHost *end = listener->hosts + listener->host_count;
    for (LocalHost *host = listener->hosts; host < end; host++) {
        if (host->address == address) {
            return host;
        }
    }
    bool full = listener->host_count == UDP_MOST_LOCAL_ADDRESSES * count;
    LocalHost *host = full ? listener->hosts : end;
    while (host < end && !is_unused(listener, host)) {
        host += count;
    }
    LocalHost fresh[MOST_HOSTS_PER_ADDRESS];
    if ((full && host == end) || !open_hosts(listener, address, fresh)) {
        return NULL;
    }
    for (int i = 0; i < count; i++) {
        if (full) {
            close_host(&host[i]);
        }
        host[i] = fresh[i];
    }
    if (!full) {
        listener->host_count += count;
    }
    return host;
}

// This lets the right host read the wildcard socket's next datagram. It returns whether there was
// one.
static bool pass_on_wildcard_datagram(Listener *listener) {
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(struct in_pktinfo))];
    struct msghdr header = {.msg_control = control, .msg_controllen = sizeof control};
    if (listener->wildcard < 0 || recvmsg(listener->wildcard, &header, MSG_PEEK) < 0) {
        return false;
    }
    struct in_pktinfo sent_to;
    memcpy(&sent_to, CMSG_DATA((struct cmsghdr *)control), sizeof sent_to);
    LocalHost *host = host_for(listener, sent_to.ipi_spec_dst.s_addr);
    // The sender will try again, and only then is it known which of several hosts is theirs.
    if (host && listener->hosts_per_address == 1) {
        udp_host_read_once_from(host->udp, listener->wildcard);
        listener->next_host = (int)(host - listener->hosts);
    } else {
        recv(listener->wildcard, NULL, 0, 0);
        listener->traffic.datagrams_refused++;
    }
    return true;
}

// This gives the event the user's number for its peer. It returns false if all numbers are taken.
static bool renumber(Listener *listener, LocalHost *host, PeerEvent *event) {
    Transport *owner = &host->udp->transport;
    int *number = &host->numbers[event->peer];
    if (event->type == PEER_CONNECTED) {
        *number = 0;
        while (*number < listener->transport.peer_capacity && listener->routes[*number].owner) {
            ++*number;
        }
        if (*number == listener->transport.peer_capacity) {
            owner->close(owner, event->peer);
            return false;
        }
    }
    bool stays = event->type == PEER_CONNECTED || event->type == PEER_MESSAGE;
    listener->routes[*number] = (Route){.owner = stays ? owner : NULL, .peer = event->peer};
    event->peer = *number;
    return true;
}

static bool listener_poll(Transport *self, Nanos now, PeerEvent *event) {
    Listener *listener = (Listener *)self;
    do {
        for (; listener->next_host < listener->host_count; listener->next_host++) {
            LocalHost *host = &listener->hosts[listener->next_host];
            while (host->udp->transport.poll(&host->udp->transport, now, event)) {
                if (renumber(listener, host, event)) {
                    return true;
                }
            }
        }
    } while (listener->wildcard_datagrams++ < MOST_WILDCARD_DATAGRAMS_PER_ROUND &&
             pass_on_wildcard_datagram(listener));
    listener->next_host = listener->wildcard_datagrams = 0;
    self->flooded = false;
    for (int i = 0; i < listener->host_count; i++) {
        if (listener->hosts[i].udp->transport.flooded) {
            self->flooded = true;
        }
    }
    return false;
}

static void listener_send(Transport *self, int peer, Channel channel, Payload payload) {
    Route route = ((Listener *)self)->routes[peer];
    if (route.owner) {
        route.owner->send(route.owner, route.peer, channel, payload);
    }
}

static size_t listener_backlog(Transport *self, int peer) {
    Route route = ((Listener *)self)->routes[peer];
    return route.owner ? route.owner->backlog(route.owner, route.peer) : 0;
}

static void listener_admit(Transport *self, int peer) {
    Route route = ((Listener *)self)->routes[peer];
    if (route.owner) {
        route.owner->admit(route.owner, route.peer);
    }
}

static void listener_close(Transport *self, int peer) {
    Route *route = &((Listener *)self)->routes[peer];
    if (route->owner) {
        route->owner->close(route->owner, route->peer);
    }
    route->owner = NULL;
}

static void listener_flush(Transport *self) {
    const Listener *listener = (Listener *)self;
    for (int i = 0; i < listener->host_count; i++) {
        listener->hosts[i].udp->transport.flush(&listener->hosts[i].udp->transport);
    }
}

static void listener_destroy(Transport *self) {
    Listener *listener = (Listener *)self;
    for (int i = 0; i < listener->host_count; i++) {
        close_host(&listener->hosts[i]);
    }
    enet_socket_destroy(listener->wildcard);
    close(listener->events);
    free(listener->routes);
    free(listener);
}

// This returns the socket whose port is the listener's, or -1.
static int open_first_socket(Listener *listener, uint32_t address) {
    if (address != ENET_HOST_ANY) {
        const LocalHost *host = host_for(listener, address);
        return host && host->udp ? host->udp->host->socket : -1;
    }
    int wildcard = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    listener->wildcard = wildcard;
    setsockopt(wildcard, IPPROTO_IP, IP_PKTINFO, &(int){1}, sizeof(int));
    enlarge_buffers(wildcard);
    watch(listener, wildcard);
    return enet_socket_bind(wildcard, &(ENetAddress){address, listener->port}) == 0 ? wildcard : -1;
}

Transport *udp_listener_open(Address *address, int peer_capacity, AddressLimits limits,
                             Error *error) {
    Listener *listener = alloc_zeroed(1, sizeof *listener);
    *listener = (Listener){.transport = {.peer_capacity = peer_capacity,
                                         .poll = listener_poll,
                                         .send = listener_send,
                                         .backlog = listener_backlog,
                                         .admit = listener_admit,
                                         .close = listener_close,
                                         .connect = transport_do_nothing,
                                         .flush = listener_flush,
                                         .destroy = listener_destroy},
                           .port = address->port,
                           .wildcard = -1,
                           .events = epoll_create1(EPOLL_CLOEXEC),
                           .hosts_per_address = peer_capacity <= UDP_MOST_PEERS
                                                    ? 1
                                                    : peer_capacity / PEERS_PER_SHARED_HOST + 1,
                           .routes = alloc_zeroed((size_t)peer_capacity, sizeof(Route)),
                           .limits = limits};
    int first = open_first_socket(listener, address->host);
    ENetAddress bound;
    if (first < 0 || enet_socket_get_address(first, &bound) != 0) {
        error_format(error, _("cannot listen on %s: %s"), address_text(*address).text,
                     strerror(errno));
        listener_destroy(&listener->transport);
        return NULL;
    }
    warn_of_small_buffers(first, peer_capacity / listener->hosts_per_address);
    address->port = listener->port = bound.port;
    return &listener->transport;
}

void udp_listener_publish(Transport *transport, const ServerStatus *status) {
    ((Listener *)transport)->status = status;
}

void udp_listener_set_limits(Transport *transport, AddressLimits limits) {
    ((Listener *)transport)->limits = limits;
}

Traffic udp_listener_traffic(Transport *transport) {
    return ((Listener *)transport)->traffic;
}

int udp_listener_descriptor(const Transport *transport) {
    return ((const Listener *)transport)->events;
}
