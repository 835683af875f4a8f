// What a server knows of itself and of the others that share its database, and choosing among them.
#pragma once

#include "clients/client_table.h"
#include "protocol/room_listing.h"

enum { VERSION_TEXT_CAPACITY = 32 };

// What one server says of itself in each heartbeat.
typedef struct {
    uint32_t id;
    char name[NAME_CAPACITY];
    // Where players reach it, on UDP and on a WebSocket. Each is empty if there is nowhere.
    char address[ADDRESS_CAPACITY];
    char socket[ADDRESS_CAPACITY];
    char version[VERSION_TEXT_CAPACITY];
    int protocol;
    Key key;
    int players;
    int max_players;
    bool draining;
    // How many rooms it has open, and how many it has opened since it started.
    int rooms;
    int opened;
    RoomListing listings[MOST_LISTINGS];
    int listing_count;
} FleetServer;

typedef struct {
    // Borrowed.
    ClientTable *clients;
    // 0 for a server on its own.
    uint32_t id;
    Key key;
    // What it last said of itself, and what the live others did.
    FleetServer own;
    FleetServer *others;
    int other_count;
    // False while the database does not answer.
    bool is_current;
    // When this server's drain stops the rounds that are left, or 0 before it has begun.
    Nanos drain_deadline;
    // Goes up when servers come, go or begin to drain.
    int revision;
} Fleet;

void fleet_describe_own(const Fleet *fleet, FleetServer *server);
// `in_full` adds what only the other servers need.
json_t *fleet_server_to_json(const FleetServer *server, bool in_full);
void fleet_server_from_json(FleetServer *server, const json_t *json);
// Takes a JSON list of the live others.
void fleet_set_others(Fleet *fleet, const json_t *list);
// Their public rooms, for the caller to free.
RoomListing *fleet_list_rooms(const Fleet *fleet, int *count);

// Tells the rest of the fleet, if there is one. Takes over the event.
void fleet_announce(const Fleet *fleet, json_t *event);

// NULL if it is not among the others.
FleetServer *fleet_find(const Fleet *fleet, uint32_t id);
// The other server whose room has that id, or NULL.
const FleetServer *fleet_find_by_room(const Fleet *fleet, uint32_t room);
// Where a client on that transport reaches it. Empty if nowhere, or if it has another key or
// another version of the protocol.
const char *fleet_address(const Fleet *fleet, const FleetServer *server, bool on_websocket);
// It is reachable, is not draining, and has room.
bool fleet_can_take(const Fleet *fleet, const FleetServer *server, bool on_websocket, int players);
// The other server on which a new room should open, or NULL. With `may_stay`, NULL also means that
// this one is best. Every server chooses the same, so that people who come at once are together.
FleetServer *fleet_choose(const Fleet *fleet, bool may_stay, bool on_websocket, int players);
