// The game's ways onto the network. A browser has another implementation.
#pragma once

#include "net/server_link.h"
#include "server/server.h"

// A transport to the server, not yet connected. Looking it up can take seconds. NULL on failure.
Transport *network_dial(const ServerLink *link, Error *error);

// For a server that speaks a newer protocol. A page reloads itself, and a desktop can do nothing.
void network_fetch_newer_game(int version);

// Starts as {0}.
typedef struct {
    // For the caller to destroy.
    Transport *transport;
    Transport *udp;
} FriendsListener;

// Listens for friends, and serves them the page if that is installed. Notes that in the settings.
bool network_listen(FriendsListener *listener, ServerSettings *settings, Error *error);
// Lets friends find the server. It borrows the status.
void network_publish(const FriendsListener *listener, const ServerStatus *status);
