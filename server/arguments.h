// The server's command line.
#pragma once

#include "server/library.h"
#include "server/settings.h"
#include "system/files.h"

// Connections beyond the players: for those still logging in, and to tell others why they cannot.
enum { LEAST_SPARE_PEERS = 64, MOST_SPARE_PEERS = 256 };

typedef struct {
    const char *bind;
    int port;
    Path state_directory;
    // NULL unless one was named.
    const char *map;
    MapLists maps;
    // NULL when there is no password.
    const char *password_file;
    bool record;
    ServerSettings settings;
} Arguments;

// Exits on wrong usage.
Arguments arguments_read(int argc, char **argv);
