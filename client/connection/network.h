// These are the game's ways onto the network. A browser has another implementation.
#pragma once

#include "net/server_link.h"
#include "server/server.h"

// This returns a transport to the server, not yet connected, or NULL. Looking it up can take
// seconds.
Transport *network_dial(const ServerLink *link, Error *error);

// This is for a server that speaks a newer protocol. A page reloads itself, and a desktop can do
// nothing.
#ifdef __EMSCRIPTEN__
void network_fetch_newer_game(int version);
#endif

// It starts as {0}.
typedef struct {
    // This is for the caller to destroy.
    Transport *transport;
    Transport *udp;
} FriendsListener;

// This listens for friends, and serves them the page if that is installed. It notes that in the
// settings.
bool network_listen(FriendsListener *listener, ServerSettings *settings, Error *error);
// This lets friends find the server. It borrows the status.
void network_publish(const FriendsListener *listener, const ServerStatus *status);
