#include "udp/address.h"

#include "net/server_link.h"
#include "system/translate.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>

bool address_resolve_all(const char *typed, int default_port, Addresses *all, Error *error) {
    ServerLink link;
    if (!server_link_parse(typed, default_port, &link, error)) {
        return false;
    }
    const char *host = link.host;
    int port = link.port;
    struct addrinfo wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    struct addrinfo *found = NULL;
    int fault = getaddrinfo(host, NULL, &wanted, &found);
    if (fault != 0) {
        return FAIL(error, _("cannot find the host '%s': %s"), host, gai_strerror(fault));
    }
    all->count = 0;
    for (const struct addrinfo *next = found; next && all->count < MOST_ADDRESSES;
         next = next->ai_next) {
        struct sockaddr_in place;
        memcpy(&place, next->ai_addr, sizeof place);
        all->items[all->count++] = (Address){.host = place.sin_addr.s_addr, .port = (uint16_t)port};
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
