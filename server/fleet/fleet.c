#include "fleet/fleet.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "rooms/description.h"
#include "system/json_line.h"

#include <stdlib.h>
#include <string.h>

// Loads that differ by less than one part in this many count as the same.
enum { LOAD_STEPS = 16 };

void fleet_describe_own(const Fleet *fleet, FleetServer *server) {
    const ClientTable *clients = fleet->clients;
    const ServerSettings *settings = clients->settings;
    server->id = clients->rooms->instance;
    memcpy(server->name, settings->name, sizeof server->name);
    memcpy(server->address, settings->public_address, sizeof server->address);
    memcpy(server->socket, settings->public_socket, sizeof server->socket);
    text_copy_printable(server->version, sizeof server->version, program_version());
    server->protocol = PROTOCOL_VERSION;
    server->key = fleet->key;
    server->players = clients->welcomed;
    server->max_players = settings->max_players;
    server->draining = clients->draining;
    server->rooms = clients->rooms->count;
    server->opened = clients->rooms->opened;
    server->listing_count = description_list_public_rooms(clients->rooms, server->listings);
}

json_t *fleet_server_to_json(const FleetServer *server, bool in_full) {
    json_t *json = json_pack("{sI ss ss ss ss si si si sb ss}", "id", (json_int_t)server->id,
                             "name", server->name, "address", server->address, "socket",
                             server->socket, "version", server->version, "players", server->players,
                             "max_players", server->max_players, "arenas", server->rooms,
                             "draining", server->draining, "key", key_text(&server->key).text);
    if (in_full) {
        json_t *listings = json_array();
        for (int i = 0; i < server->listing_count; i++) {
            json_array_append_new(listings, room_listing_to_json(&server->listings[i]));
        }
        json_object_update_new(json, json_pack("{si si so}", "protocol", server->protocol, "opened",
                                               server->opened, "rooms", listings));
    }
    return json;
}

void fleet_server_from_json(FleetServer *server, const json_t *json) {
    server->id = (uint32_t)json_integer_value(json_object_get(json, "id"));
    text_copy_printable(server->name, sizeof server->name, json_field_text(json, "name"));
    text_copy_printable(server->address, sizeof server->address, json_field_text(json, "address"));
    text_copy_printable(server->socket, sizeof server->socket, json_field_text(json, "socket"));
    text_copy_printable(server->version, sizeof server->version, json_field_text(json, "version"));
    server->protocol = json_field_int(json, "protocol");
    if (!key_from_text(json_field_text(json, "key"), &server->key)) {
        server->key = (Key){0};
    }
    server->players = json_field_int(json, "players");
    server->max_players = json_field_int(json, "max_players");
    server->draining = json_field_is_true(json, "draining");
    server->rooms = json_field_int(json, "arenas");
    server->opened = json_field_int(json, "opened");
    const json_t *listings = json_object_get(json, "rooms");
    server->listing_count = min_int((int)json_array_size(listings), MOST_LISTINGS);
    for (int i = 0; i < server->listing_count; i++) {
        server->listings[i] = room_listing_from_json(json_array_get(listings, (size_t)i));
    }
}

// It changes whenever the set of those that take players does.
static uint64_t hash_of_others(const Fleet *fleet) {
    uint64_t sum = 0;
    for (int i = 0; i < fleet->other_count; i++) {
        if (!fleet->others[i].draining) {
            sum += mix64(fleet->others[i].id);
        }
    }
    return sum;
}

void fleet_set_others(Fleet *fleet, const json_t *list) {
    uint64_t before = hash_of_others(fleet);
    fleet->other_count = (int)json_array_size(list);
    fleet->others =
        alloc_resize(fleet->others, (size_t)max_int(fleet->other_count, 1), sizeof(FleetServer));
    for (int i = 0; i < fleet->other_count; i++) {
        fleet_server_from_json(&fleet->others[i], json_array_get(list, (size_t)i));
    }
    if (hash_of_others(fleet) != before) {
        fleet->revision++;
    }
}

static bool is_compatible(const Fleet *fleet, const FleetServer *server) {
    return server->protocol == PROTOCOL_VERSION && key_equals(&server->key, &fleet->key);
}

RoomListing *fleet_list_rooms(const Fleet *fleet, int *count) {
    RoomListing *listings = NULL;
    int capacity = 0;
    *count = 0;
    if (!fleet->is_current) {
        return NULL;
    }
    for (int i = 0; i < fleet->other_count; i++) {
        const FleetServer *server = &fleet->others[i];
        if (server->listing_count > 0 && is_compatible(fleet, server)) {
            listings = alloc_reserve(listings, &capacity, *count + server->listing_count,
                                     sizeof *listings);
            memcpy(listings + *count, server->listings,
                   (size_t)server->listing_count * sizeof *listings);
            *count += server->listing_count;
        }
    }
    return listings;
}

void fleet_announce(const Fleet *fleet, json_t *event) {
    if (fleet->id) {
        store_add(fleet->clients->rooms->store,
                  &(StoreRequest){.kind = SAVE_EVENT,
                                  .save_event.json = json_dumps(event, JSON_COMPACT)});
    }
    json_decref(event);
}

FleetServer *fleet_find(const Fleet *fleet, uint32_t id) {
    for (int i = 0; i < fleet->other_count; i++) {
        if (fleet->others[i].id == id) {
            return &fleet->others[i];
        }
    }
    return NULL;
}

const FleetServer *fleet_find_by_room(const Fleet *fleet, uint32_t room) {
    // It may have opened this many since it last said.
    enum { SLACK = 4096 };
    if (!room) {
        return NULL;
    }
    for (int i = 0; i < fleet->other_count; i++) {
        const FleetServer *server = &fleet->others[i];
        if (room - server->id <= (uint32_t)server->opened + SLACK) {
            return server;
        }
    }
    return NULL;
}

const char *fleet_address(const Fleet *fleet, const FleetServer *server, bool on_websocket) {
    if (!is_compatible(fleet, server)) {
        return "";
    }
    return on_websocket ? server->socket : server->address;
}

bool fleet_can_take(const Fleet *fleet, const FleetServer *server, bool on_websocket, int players) {
    return fleet->is_current && fleet_address(fleet, server, on_websocket)[0] &&
           !server->draining && server->players + players <= server->max_players;
}

// The lower the better: by load, and then by id.
static int64_t rank_of(const FleetServer *server) {
    int64_t load = (int64_t)server->players * LOAD_STEPS / max_int(server->max_players, 1);
    return load * ((int64_t)UINT32_MAX + 1) + server->id;
}

FleetServer *fleet_choose(const Fleet *fleet, bool may_stay, bool on_websocket, int players) {
    FleetServer *best = NULL;
    int64_t best_rank = may_stay ? rank_of(&fleet->own) : INT64_MAX;
    for (int i = 0; i < fleet->other_count; i++) {
        FleetServer *server = &fleet->others[i];
        if (fleet_can_take(fleet, server, on_websocket, players) && rank_of(server) < best_rank) {
            best = server;
            best_rank = rank_of(server);
        }
    }
    return best;
}
