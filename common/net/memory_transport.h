// A connection between a server and one client in the same thread.
#pragma once

#include "net/transport.h"

// The server sees a client from loopback that has proved this key. Destroy the client's end first.
void memory_transport_pair(const Key *client_key, Transport **server, Transport **client);
