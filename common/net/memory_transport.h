// This connects a server and one client in the same process.
#pragma once

#include "net/transport.h"

// The server sees a client from loopback that has proved this key. Each end can have a thread of
// its own.
void memory_transport_pair(const Key *client_key, Transport **server, Transport **client);
