// This wraps a transport so that each connection starts with a Noise handshake, and every message
// after it is sealed and accepted at most once. A peer counts as connected when it has proved its
// key.
#pragma once

#include "net/transport.h"

// This decides whether a server's key is the right one, before the client shows its own. A
// failure's text is a sentence for the player.
typedef struct {
    bool (*accepts)(void *context, const Key *server, Error *error);
    void *context;
} KeyCheck;

// Both take over `inner`. With no function in `check`, any server will do.
Transport *secure_transport_for_server(Transport *inner, const KeyPair *own);
Transport *secure_transport_for_client(Transport *inner, const KeyPair *own, KeyCheck check);
