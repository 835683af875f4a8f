#include "net/host.h"

#include "base/alloc.h"
#include "system/text.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>

enum { IPV4_START = (HOST_BITS - IPV4_BITS) / 8 };

Host host_from_ipv4(uint32_t address) {
    Host host = {{[IPV4_START - 2] = 0xFF, 0xFF}};
    memcpy(host.bytes + IPV4_START, &address, sizeof address);
    return host;
}

Host host_from_socket_address(const struct sockaddr *address) {
    if (address->sa_family == AF_INET) {
        return host_from_ipv4(((const struct sockaddr_in *)(const void *)address)->sin_addr.s_addr);
    }
    Host host;
    memcpy(host.bytes, &((const struct sockaddr_in6 *)(const void *)address)->sin6_addr,
           sizeof host.bytes);
    return host;
}

Host host_loopback(void) {
    return host_from_ipv4(htonl(INADDR_LOOPBACK));
}

bool host_is_ipv4(Host host) {
    return host_equals(host_network(host, 8 * IPV4_START), host_from_ipv4(0));
}

AddressText host_text(Host host) {
    bool ipv4 = host_is_ipv4(host);
    AddressText text;
    inet_ntop(ipv4 ? AF_INET : AF_INET6, host.bytes + (ipv4 ? IPV4_START : 0), text.text,
              sizeof text.text);
    return text;
}

bool host_equals(Host a, Host b) {
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

Host host_network(Host host, int bits) {
    for (int byte = bits / 8; byte < HOST_BITS / 8; byte++) {
        int bits_kept = byte == bits / 8 ? bits % 8 : 0;
        host.bytes[byte] &= (uint8_t)(0xFF00 >> bits_kept);
    }
    return host;
}

bool host_is_loopback(Host host) {
    int bits = 8 * IPV4_START + 8;
    return host_equals(host_network(host, bits), host_network(host_loopback(), bits)) ||
           memcmp(host.bytes, &in6addr_loopback, sizeof host.bytes) == 0;
}

bool host_is_public(Host host) {
    static const char *const LOCAL_RANGES[] = {
        "0.0.0.0/8",     "10.0.0.0/8",     "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16",
        "172.16.0.0/12", "192.168.0.0/16", "224.0.0.0/3",   "::/127",      "fc00::/6"};
    for (int i = 0; i < COUNT_OF(LOCAL_RANGES); i++) {
        HostRange range;
        if (host_range_parse(LOCAL_RANGES[i], &range) &&
            host_equals(host_network(host, range.bits), range.network)) {
            return false;
        }
    }
    return true;
}

bool address_is_limited(AddressLimits limits, Host host) {
    return limits.apply_to_loopback || !host_is_loopback(host);
}

Host host_subscriber(Host host) {
    return host_is_ipv4(host) ? host : host_network(host, HOST_BITS / 2);
}

bool host_range_parse(const char *text, HostRange *range) {
    AddressText typed;
    size_t size = strcspn(text, "/");
    snprintf(typed.text, sizeof typed.text, "%.*s", (int)size, text);
    Host host = host_from_ipv4(0);
    bool ipv4 = inet_pton(AF_INET, typed.text, host.bytes + IPV4_START) == 1;
    int most = ipv4 ? IPV4_BITS : HOST_BITS;
    int bits = most;
    if ((!ipv4 && inet_pton(AF_INET6, typed.text, host.bytes) != 1) ||
        (text[size] && !text_to_int(text + size + 1, 0, most, &bits))) {
        return false;
    }
    bits += HOST_BITS - most;
    *range = (HostRange){.network = host_network(host, bits), .bits = bits};
    return true;
}
