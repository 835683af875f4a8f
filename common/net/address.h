// IPv4 addresses, which are all that ENet speaks.
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef struct {
    // In network order.
    uint32_t host;
    uint16_t port;
} Address;

typedef struct {
    char text[24];
} AddressText;

// Reads HOST or HOST:PORT, and looks the host up, which can take seconds.
bool address_resolve(const char *text, int default_port, Address *address, Error *error);
AddressText address_text(Address address);

// What one address may have of a server.
typedef struct {
    int players;
    bool apply_to_loopback;
} AddressLimits;

bool address_is_limited(AddressLimits limits, uint32_t host);
// Without the port.
AddressText address_host_text(uint32_t host);
