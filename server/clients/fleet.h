// What a server knows of the others that share its database.
#pragma once

#include "system/clock.h"

#include <jansson.h>

// All zeros for a server on its own.
typedef struct {
    uint32_t id;
    // What it last said of itself, and a list of what the live others did. NULL until then.
    json_t *own;
    json_t *servers;
    // False while the database does not answer.
    bool is_current;
    // Goes up when servers come, go or begin to drain.
    int revision;
} Fleet;

uint32_t fleet_id_of(const json_t *server);
// NULL if it is not among the others.
json_t *fleet_find(const Fleet *fleet, uint32_t id);
// The one whose arena has that id, or NULL.
const json_t *fleet_find_by_arena(const Fleet *fleet, uint32_t arena);

// Where a client on that transport reaches it. Empty if nowhere, or if it has another key.
const char *fleet_address(const Fleet *fleet, const json_t *server, bool on_websocket);
// It is reachable, is not draining, and has room.
bool fleet_can_take(const Fleet *fleet, const json_t *server, bool on_websocket, int players);
// Where a new arena should open: the same on every server, so that people who come at once are
// together. It may be `own`, or NULL.
json_t *fleet_choose(const Fleet *fleet, bool may_be_own, bool on_websocket, int players);
