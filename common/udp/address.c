#include "udp/address.h"

#include "system/text.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>

enum { HOST_CAPACITY = 256 };

// Blanks may stand round the host, the colon and the port.
static bool split(const char *text, char host[HOST_CAPACITY], int *port) {
    char digits[8] = "";
    int end = 0;
    if (sscanf(text, " %255[^: ] %n", host, &end) != 1) {
        return false;
    }
    text += end;
    return !*text || (sscanf(text, ": %7s %n", digits, &end) == 1 && !text[end] &&
                      text_to_int(digits, 1, UINT16_MAX, port));
}

bool address_resolve_all(const char *typed, int default_port, Addresses *all, Error *error) {
    char text[2 * HOST_CAPACITY];
    text_copy_as_seen(text, sizeof text, typed);
    char host[HOST_CAPACITY];
    int port = default_port;
    if (!split(text, host, &port)) {
        return FAIL(error, "'%.100s' is not an IPv4 HOST or HOST:PORT, with a port from 1 to 65535",
                    text);
    }
    struct addrinfo wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    struct addrinfo *found = NULL;
    int fault = getaddrinfo(host, NULL, &wanted, &found);
    if (fault != 0) {
        return FAIL(error, "cannot find the host '%s': %s", host, gai_strerror(fault));
    }
    all->count = 0;
    for (const struct addrinfo *next = found; next && all->count < MOST_ADDRESSES;
         next = next->ai_next) {
        struct sockaddr_in place;
        memcpy(&place, next->ai_addr, sizeof place);
        all->items[all->count++] = (Address){place.sin_addr.s_addr, (uint16_t)port};
    }
    freeaddrinfo(found);
    return true;
}

bool address_resolve(const char *typed, int default_port, Address *address, Error *error) {
    Addresses all = {.items = {*address}};
    bool good = address_resolve_all(typed, default_port, &all, error);
    *address = all.items[0];
    return good;
}

AddressText address_text(Address address) {
    AddressText text;
    snprintf(text.text, sizeof text.text, "%.15s:%u", host_text(host_from_ipv4(address.host)).text,
             address.port);
    return text;
}
