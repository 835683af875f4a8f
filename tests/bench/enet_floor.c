// What an ENet server with no game in it costs for each player, to compare the real one with.
//
// A child process runs the clients, each on its own socket and spread evenly over the tick. Sixteen
// times a second the server sends each 48 unreliable bytes and gets 32 back, on loopback. A run
// that loses a player or over 1% of the packets fails.
#include "protocol/limits.h"
#include "system/text.h"

#include <enet/enet.h>
#include <err.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    DOWN_BYTES = 48,
    UP_BYTES = 32,
    WAKES_PER_TICK = 4,
    // The moments in a tick at which some clients send, and how many may connect at each.
    LOAD_SLOTS = 250,
    JOINS_PER_SLOT = 2,
    DATAGRAMS_PER_PASS = 256,
    RECEIVE_BUFFER_BYTES = 4 << 20,
    CONNECT_TICKS = 15 * TICKS_PER_SECOND,
    WARM_UP_TICKS = 2 * TICKS_PER_SECOND,
};

static void queue_packet(ENetPeer *peer, size_t size) {
    static const char PAYLOAD[DOWN_BYTES];
    ENetPacket *packet = enet_packet_create(PAYLOAD, size, 0);
    if (enet_peer_send(peer, 0, packet) < 0) {
        enet_packet_destroy(packet);
    }
}

// Returns the packets received. A service walks every peer, so there is one for each batch of
// datagrams.
static long pump(ENetHost *host) {
    long packets = 0;
    do {
        host->totalReceivedPackets = 0;
        enet_host_service(host, NULL, 0);
        for (ENetEvent event; enet_host_check_events(host, &event) > 0;) {
            // Otherwise jitter makes ENet drop packets.
            event.peer->packetThrottleDeceleration = 0;
            packets += event.type == ENET_EVENT_TYPE_RECEIVE;
            enet_packet_destroy(event.packet);
        }
    } while (host->totalReceivedPackets >= DATAGRAMS_PER_PASS);
    return packets;
}

static ENetHost *open_host(int peers) {
    ENetHost *host =
        enet_host_create(&(ENetAddress){htonl(INADDR_LOOPBACK)}, (size_t)peers, 1, 0, 0);
    if (!host) {
        err(1, "cannot open a socket");
    }
    return host;
}

static void run_clients(ENetAddress server, int players, int ticks, atomic_long *received) {
    ENetHost *clients[ENET_PROTOCOL_MAXIMUM_PEER_ID] = {0};
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    Nanos start = clock_now();
    for (int moment = 0; moment < ticks * LOAD_SLOTS; moment++) {
        clock_sleep_roughly_until(start + moment * TICK_NANOS / LOAD_SLOTS);
        int slot = moment % LOAD_SLOTS;
        int joins = 0;
        for (int i = slot * players / LOAD_SLOTS; i < (slot + 1) * players / LOAD_SLOTS; i++) {
            if (!clients[i] && joins++ == JOINS_PER_SLOT) {
                break;
            }
            if (!clients[i]) {
                clients[i] = open_host(1);
                enet_host_connect(clients[i], &server, 1, 0);
            }
            queue_packet(clients[i]->peers, UP_BYTES);
            *received += pump(clients[i]);
        }
    }
}

// It sleeps on the clock, so a datagram never wakes it. Returns the packets received.
static long serve(ENetHost *server, int ticks) {
    long received = 0;
    Nanos start = clock_now();
    for (int wake = 0; wake < ticks * WAKES_PER_TICK; wake++) {
        for (size_t i = 0; wake % WAKES_PER_TICK == 0 && i < server->peerCount; i++) {
            queue_packet(&server->peers[i], DOWN_BYTES);
        }
        received += pump(server);
        clock_sleep_roughly_until(start + (wake + 1) * TICK_NANOS / WAKES_PER_TICK);
    }
    return received;
}

int main(int argc, char **argv) {
    int players = 0;
    int seconds = 0;
    if (argc != 3 || !text_to_int(argv[1], 1, ENET_PROTOCOL_MAXIMUM_PEER_ID, &players) ||
        !text_to_int(argv[2], 1, 3600, &seconds)) {
        errx(2, "usage: enet_floor PLAYERS(1-4095) SECONDS(1-3600)");
    }
    int ticks = seconds * TICKS_PER_SECOND;
    atomic_long *clients_received = mmap(NULL, sizeof *clients_received, PROT_READ | PROT_WRITE,
                                         MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    ENetHost *server = open_host(players);
    enet_socket_set_option(server->socket, ENET_SOCKOPT_RCVBUF, RECEIVE_BUFFER_BYTES);
    pid_t child = clients_received == MAP_FAILED ? -1 : fork();
    if (child < 0) {
        err(1, "cannot start the clients");
    }
    if (child == 0) {
        run_clients(server->address, players, CONNECT_TICKS + WARM_UP_TICKS + ticks,
                    clients_received);
        _exit(0);
    }
    for (int i = 0; i < CONNECT_TICKS && (int)server->connectedPeers < players; i++) {
        serve(server, 1);
    }
    serve(server, WARM_UP_TICKS);
    long down = -*clients_received;
    clock_t cpu = -clock();
    long up = serve(server, ticks);
    cpu += clock();
    down += *clients_received;
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
    long least = (long)players * ticks * 99 / 100;
    if ((int)server->connectedPeers < players || up < least || down < least) {
        errx(
            1,
            "players or packets were lost: the machine is busy, or net.core.rmem_max is too small");
    }
    printf("cpu_us_per_player_second %.1f\n",
           1e6 * (double)cpu / CLOCKS_PER_SEC / players / seconds);
    enet_host_destroy(server);
    return 0;
}
