// Asking servers how they are, with no connection.
#pragma once

#include "net/server_link.h"
#include "protocol/status.h"
#include "udp/address.h"

enum { DISCOVERY_MOST_SERVERS = 64 };

typedef struct {
    Address address;
    ServerStatus status;
    Nanos round_trip;
} FoundServer;

typedef struct {
    FoundServer servers[DISCOVERY_MOST_SERVERS];
    int count;
} FoundServers;

// Returns as soon as the server answers, or after a few seconds without it.
bool discovery_ask(Address server, FoundServers *found, Error *error);
// Asks every machine on the local networks, this one included, and listens for a second.
bool discovery_search_lan(int port, FoundServers *found, Error *error);

// Where to call a server that is given as HOST or HOST:PORT. Of several addresses it takes the
// first to answer, which can take seconds. 0.0.0.0, which a server's log prints, means this
// computer.
bool discovery_locate(const char *typed, int default_port, Address *address, Error *error);
bool discovery_locate_link(const ServerLink *link, Address *address, Error *error);
