#include "fleet/drain.h"

#include "fleet/routing.h"
#include "system/log.h"

void drain_start(Fleet *fleet) {
    ClientTable *clients = fleet->clients;
    if (!clients->draining && !fleet_choose(fleet, false, false, 1)) {
        room_manager_tell(clients->rooms, NOTICE(NOTICE_SERVER_WILL_STOP));
    }
    clients->draining = true;
    log_line("draining");
}

// The players get to see the podium first.
static bool has_round_under_way(const Room *room) {
    const Match *match = &room->arena->referee.match;
    return room_rules(room)->has_rounds && !room->move.destination &&
           (match->playing || match->phase_ends - match->world.tick > BREAK_TICKS / 2);
}

// Its players go there together, so a server that takes WebSockets is preferred.
static void choose_destination(Fleet *fleet, Room *room) {
    FleetServer *server = fleet_choose(fleet, false, true, room->member_count);
    if (!server) {
        server = fleet_choose(fleet, false, false, room->member_count);
    }
    if (server) {
        room->move.destination = server->id;
        // The next room must see these as taken, before that server's heartbeat says so.
        server->players += room->member_count;
    }
}

// Whoever cannot be sent on is told that the server has stopped. `server` may be NULL for any.
static void send_away(Fleet *fleet, Client *client, const FleetServer *server, uint32_t room,
                      Nanos now) {
    if (!server) {
        server = fleet_choose(fleet, false, client_is_on_websocket(fleet->clients, client), 1);
    }
    if (!routing_send(fleet, client, server, room, now)) {
        client_table_disconnect(fleet->clients, client, NOTICE(NOTICE_SERVER_STOPPED), now);
    }
}

static void empty_room(Fleet *fleet, Room *room, Nanos now) {
    if (!room->move.destination) {
        choose_destination(fleet, room);
    }
    // The other server must be able to find the room when its players come.
    if (room->move.destination && !room->move.is_handed_over && fleet->is_current) {
        return;
    }
    const FleetServer *destination = fleet_find(fleet, room->move.destination);
    while (room->member_count > 0) {
        send_away(fleet, client_of(fleet->clients, room->members[0]), destination, room->id, now);
    }
}

static void send_away_those_in_no_room(Fleet *fleet, Nanos now) {
    const ClientTable *clients = fleet->clients;
    for (Client *client = clients->items; client < clients->items + clients->capacity; client++) {
        bool will_be_routed = client->state != CLIENT_WELCOMED && fleet->is_current;
        if (client->state != CLIENT_NONE && !client->member.room && !will_be_routed) {
            send_away(fleet, client, NULL, client->member.hello.arena, now);
        }
    }
}

void drain_send_away(Fleet *fleet, Nanos now) {
    const RoomManager *rooms = fleet->clients->rooms;
    bool any_round = false;
    for (int i = 0; i < rooms->count; i++) {
        if (has_round_under_way(rooms->items[i])) {
            any_round = true;
        }
    }
    for (int i = 0; i < rooms->count; i++) {
        Room *room = rooms->items[i];
        if (has_round_under_way(room)) {
            continue;
        }
        room->kept_seat_count = 0;
        if (room_rules(room)->has_rounds || !any_round) {
            empty_room(fleet, room, now);
        }
    }
    if (!any_round) {
        send_away_those_in_no_room(fleet, now);
    }
}
