// IPv4 addresses, which are all that ENet speaks.
#pragma once

#include "base/error.h"
#include "net/host.h"

typedef struct {
    // In network order.
    uint32_t host;
    uint16_t port;
} Address;

// Reads HOST or HOST:PORT, and looks the host up, which can take seconds.
bool address_resolve(const char *text, int default_port, Address *address, Error *error);
// The same, for calling a server. 0.0.0.0, which its log prints, means this computer.
bool address_of_server(const char *typed, int default_port, Address *address, Error *error);
AddressText address_text(Address address);
