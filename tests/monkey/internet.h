// All that the game can reach: one real server, on a simulated network. This takes the place of the
// game's sockets, look-ups, searches and router.
#pragma once

#include "server/server.h"
#include "support/simulated_network.h"

// Stays at one address.
typedef struct {
    Random random;
    // This is the game's link. It can be changed at any time.
    LinkQuality link;
    ServerSettings settings;
    // This is NULL while the server is stopped.
    Server *server;
    ServerState state;
    Transport *transport;
    Nanos server_due;
    // Each start of a server has a new network. Nobody answers on the old one.
    Network *network;
    // This leads to the server that the game last hosted, or is NULL.
    Network *hosted;
} Internet;

// There is only one, since the functions that this replaces have no argument to pass it in.
Internet *internet_create(uint64_t seed);
void internet_update(Internet *internet, Nanos now);

// With `loses_key`, it comes back as a stranger.
void internet_start_server(Internet *internet, bool loses_key);
// Without `says_so`, its clients hear no more of it.
void internet_stop_server(Internet *internet, bool says_so);

// Each connection is made on the network that `*network` is by then.
Transport *internet_dial(Network *const *network, const LinkQuality *link, uint32_t address);
