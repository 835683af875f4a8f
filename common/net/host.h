// A host is the machine that a connection comes from, whatever the transport.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { HOST_BITS = 128, IPV4_BITS = 32 };

// This is an IPv6 address. One of IPv4 is held as ::ffff:a.b.c.d.
typedef struct {
    uint8_t bytes[HOST_BITS / 8];
} Host;

typedef struct {
    char text[56];
} AddressText;

// `address` is in network order.
Host host_from_ipv4(uint32_t address);
struct sockaddr;
// The address is one of IPv4 or IPv6.
Host host_from_socket_address(const struct sockaddr *address);
Host host_loopback(void);
bool host_is_ipv4(Host host);
bool host_is_loopback(Host host);
// This is false for this machine, and for the ranges that are kept for private and local networks.
bool host_is_public(Host host);
AddressText host_text(Host host);
bool host_equals(Host a, Host b);
// This keeps only the first `bits` of the address.
Host host_network(Host host, int bits);

typedef struct {
    // Only the first `bits` of this are set.
    Host network;
    int bits;
} HostRange;

// This reads an address of either kind, or a range such as 192.0.2.0/24 or 2001:db8::/32.
bool host_range_parse(const char *text, HostRange *range);

// This returns what one person is taken to have: an IPv4 address, or an IPv6 network of 64 bits.
Host host_subscriber(Host host);

// This is what one address may have of a server.
typedef struct {
    int players;
    bool apply_to_loopback;
} AddressLimits;

bool address_is_limited(AddressLimits limits, Host host);
