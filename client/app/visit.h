// Everything needed to play on one server, made ready before a window opens, so that a mistake in
// any of it is reported at once.
#pragma once

#include "app/arguments.h"
#include "app/local_server.h"
#include "app/own_replay.h"
#include "session/known_servers.h"

// Stays at one address.
typedef struct {
    Hello hello;
    KeyPair keys;
    Address server;
    // In solo play. Then there is no key to pin, and no map worth caching.
    LocalServer local_server;
    KnownServers known_servers;
    Path map_cache;
    OwnReplay replay;
} Visit;

bool visit_begin(Visit *visit, const Arguments *given, Error *error);
// Returns false if the recording is incomplete.
bool visit_end(Visit *visit, Error *error);

// NULL on failure.
Transport *visit_dial(Visit *visit, Error *error);

static inline bool visit_is_solo(const Visit *visit) {
    return visit->local_server.process > 0;
}
