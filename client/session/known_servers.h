// This pins servers' keys, as SSH does: the first key seen at an address is the one expected there.
#pragma once

#include "net/secure_transport.h"
#include "system/files.h"

typedef struct {
    Path file;
    // This is HOST:PORT, as the player typed the host, in lower case.
    char server[300];
    // This is the key that the player says it has now. It replaces any that is pinned.
    bool has_trusted;
    Key trusted;
} KnownServers;

void known_servers_init(KnownServers *known, const char *file, const char *host, int port);
// This borrows `known`.
KeyCheck known_servers_check(KnownServers *known);
