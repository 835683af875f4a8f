#include "hosting/own_address.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <unistd.h>

// Connecting a UDP socket sends nothing, but chooses the route. Any address far away will do.
static bool find_by_route(struct sockaddr_in *own) {
    struct sockaddr_in far = {
        .sin_family = AF_INET, .sin_port = htons(9), .sin_addr = {inet_addr("192.0.2.1")}};
    int probe = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (probe < 0) {
        return false;
    }
    bool found = false;
    if (connect(probe, (struct sockaddr *)&far, sizeof far) == 0) {
        socklen_t size = sizeof *own;
        found = getsockname(probe, (struct sockaddr *)own, &size) == 0;
    }
    close(probe);
    return found;
}

// A network with no router, such as one cable between two computers, has no such route.
static bool find_by_interface(struct sockaddr_in *own) {
    struct ifaddrs *all = NULL;
    bool found = false;
    getifaddrs(&all);
    for (const struct ifaddrs *each = all; each; each = each->ifa_next) {
        if (each->ifa_addr && each->ifa_addr->sa_family == AF_INET &&
            each->ifa_flags & IFF_RUNNING && !(each->ifa_flags & IFF_LOOPBACK)) {
            *own = *(const struct sockaddr_in *)each->ifa_addr;
            found = true;
            break;
        }
    }
    freeifaddrs(all);
    return found;
}

AddressText own_address_find(void) {
    struct sockaddr_in own = {0};
    if (!find_by_route(&own) && !find_by_interface(&own)) {
        return (AddressText){0};
    }
    return host_text(host_from_ipv4(own.sin_addr.s_addr));
}
