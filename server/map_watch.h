// This lets a map be played while it is edited: the file is loaded again whenever it is saved.
#pragma once

#include "server/server.h"

#include <sys/stat.h>

// As {0} it watches nothing.
typedef struct {
    Path path;
    // This is borrowed from the catalog.
    LoadedMap *map;
    // This has the file as last loaded, and as last seen.
    struct stat file_loaded;
    struct stat file_seen;
    Nanos next_look;
} MapWatch;

// `name` is the server's first map, or NULL to watch nothing.
void map_watch_start(MapWatch *watch, const Server *server, const MapLists *lists,
                     const char *name);
// An error goes to the players, and the old map stays.
void map_watch_poll(MapWatch *watch, Server *server, Nanos now);
