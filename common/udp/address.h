// These addresses are IPv4, which is all that ENet speaks.
#pragma once

#include "base/error.h"
#include "net/host.h"

typedef struct {
    // This is in network order.
    uint32_t host;
    uint16_t port;
} Address;

enum { MOST_ADDRESSES = 16 };

typedef struct {
    Address items[MOST_ADDRESSES];
    int count;
} Addresses;

// Both read what server_link_parse does, and look the host up, which can take seconds. The second
// takes its first address.
bool address_resolve_all(const char *typed, int default_port, Addresses *all, Error *error);
bool address_resolve(const char *typed, int default_port, Address *address, Error *error);
AddressText address_text(Address address);
