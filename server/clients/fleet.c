#include "clients/fleet.h"

#include "base/numbers.h"
#include "system/json_line.h"

// Loads that differ by less than one part in this many count as the same.
enum { LOAD_STEPS = 16 };

uint32_t fleet_id_of(const json_t *server) {
    return (uint32_t)json_integer_value(json_object_get(server, "id"));
}

json_t *fleet_find(const Fleet *fleet, uint32_t id) {
    for (size_t i = 0; i < json_array_size(fleet->servers); i++) {
        if (fleet_id_of(json_array_get(fleet->servers, i)) == id) {
            return json_array_get(fleet->servers, i);
        }
    }
    return NULL;
}

const json_t *fleet_find_by_arena(const Fleet *fleet, uint32_t arena) {
    // It may have opened this many since it last said.
    enum { SLACK = 4096 };
    for (size_t i = 0; arena && i < json_array_size(fleet->servers); i++) {
        const json_t *server = json_array_get(fleet->servers, i);
        if (arena - fleet_id_of(server) <= (uint32_t)json_field_int(server, "opened") + SLACK) {
            return server;
        }
    }
    return NULL;
}

const char *fleet_address(const Fleet *fleet, const json_t *server, bool on_websocket) {
    return json_equal(json_object_get(server, "key"), json_object_get(fleet->own, "key"))
               ? json_field_text(server, on_websocket ? "socket" : "address")
               : "";
}

bool fleet_can_take(const Fleet *fleet, const json_t *server, bool on_websocket, int players) {
    return fleet->is_current && fleet_address(fleet, server, on_websocket)[0] &&
           !json_field_is_true(server, "draining") &&
           json_field_int(server, "players") + players <= json_field_int(server, "max_players");
}

static int64_t rank_of(const json_t *server) {
    int64_t load = (int64_t)json_field_int(server, "players") * LOAD_STEPS /
                   max_int(json_field_int(server, "max_players"), 1);
    return load * ((int64_t)UINT32_MAX + 1) + fleet_id_of(server);
}

json_t *fleet_choose(const Fleet *fleet, bool may_be_own, bool on_websocket, int players) {
    json_t *best = may_be_own ? fleet->own : NULL;
    for (size_t i = 0; i < json_array_size(fleet->servers); i++) {
        json_t *server = json_array_get(fleet->servers, i);
        if (fleet_can_take(fleet, server, on_websocket, players) &&
            (!best || rank_of(server) < rank_of(best))) {
            best = server;
        }
    }
    return best;
}
