#include "hosting/own_address.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <unistd.h>

// Connecting a UDP socket sends nothing, but chooses the route. Any address far away will do.
static bool find_by_route(struct sockaddr_in *own) {
    struct sockaddr_in far = {AF_INET, htons(9), {inet_addr("192.0.2.1")}};
    int probe = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    bool found = probe >= 0 && connect(probe, (struct sockaddr *)&far, sizeof far) == 0 &&
                 getsockname(probe, (struct sockaddr *)own, &(socklen_t){sizeof *own}) == 0;
    if (probe >= 0) {
        close(probe);
    }
    return found;
}

// A network with no router, such as one cable between two computers, has no such route.
static bool find_by_interface(struct sockaddr_in *own) {
    struct ifaddrs *all = NULL;
    bool found = false;
    getifaddrs(&all);
    for (const struct ifaddrs *each = all; each && !found; each = each->ifa_next) {
        found = each->ifa_addr && each->ifa_addr->sa_family == AF_INET &&
                each->ifa_flags & IFF_RUNNING && !(each->ifa_flags & IFF_LOOPBACK);
        *own = found ? *(const struct sockaddr_in *)each->ifa_addr : *own;
    }
    freeifaddrs(all);
    return found;
}

AddressText own_address_find(void) {
    struct sockaddr_in own = {0};
    return find_by_route(&own) || find_by_interface(&own)
               ? host_text(host_from_ipv4(own.sin_addr.s_addr))
               : (AddressText){0};
}
