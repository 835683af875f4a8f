#include "udp/address.h"

#include "system/text.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>

bool address_resolve(const char *text, int default_port, Address *address, Error *error) {
    char host[256];
    size_t host_size = strcspn(text, ":");
    int port = default_port;
    if (host_size == 0 || host_size >= sizeof host ||
        (text[host_size] && !text_to_int(text + host_size + 1, 1, UINT16_MAX, &port))) {
        return FAIL(error, "'%.100s' is not an IPv4 HOST or HOST:PORT, with a port from 1 to 65535",
                    text);
    }
    snprintf(host, sizeof host, "%.*s", (int)host_size, text);
    struct addrinfo wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    struct addrinfo *found = NULL;
    int fault = getaddrinfo(host, NULL, &wanted, &found);
    if (fault != 0) {
        return FAIL(error, "cannot find the host '%s': %s", host, gai_strerror(fault));
    }
    struct sockaddr_in first;
    memcpy(&first, found->ai_addr, sizeof first);
    freeaddrinfo(found);
    *address = (Address){first.sin_addr.s_addr, (uint16_t)port};
    return true;
}

AddressText address_text(Address address) {
    AddressText text;
    snprintf(text.text, sizeof text.text, "%.15s:%u", host_text(host_from_ipv4(address.host)).text,
             address.port);
    return text;
}
