#include "fleet/drain.h"

#include "arenas/arena_play.h"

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
static bool is_waited_for(const Fleet *fleet, const Room *room, Nanos now) {
    const Match *match = &room->arena->referee.match;
    if (!room_rules(room)->has_rounds || room->move.destination || room->arena->clients == 0 ||
        now >= fleet->drain_deadline) {
        return false;
    }
    return match->playing || match->phase_ends - match->world.tick > BREAK_TICKS / 2;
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
    if (room_rules(room)->has_rounds && room->arena->referee.match.playing) {
        arena_begin_break(room->arena, 0, fleet->clients->rooms->store);
    }
    if (!room->move.destination) {
        choose_destination(fleet, room);
    }
    // The other server must be able to find the room when its players come.
    if (room->move.destination && !room->move.is_handed_over && fleet->is_current) {
        return;
    }
    room->is_emptying = true;
    room->kept_seat_count = 0;
    room->move.awaited_until = 0;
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
    if (!fleet->drain_deadline) {
        fleet->drain_deadline = now + fleet->clients->settings->drain_seconds * SECOND;
    }
    bool any_round = false;
    for (int i = 0; i < rooms->count; i++) {
        if (is_waited_for(fleet, rooms->items[i], now)) {
            any_round = true;
        }
    }
    for (int i = 0; i < rooms->count; i++) {
        Room *room = rooms->items[i];
        bool stays = room_rules(room)->has_rounds ? is_waited_for(fleet, room, now) : any_round;
        if (!stays) {
            empty_room(fleet, room, now);
        }
    }
    if (!any_round) {
        send_away_those_in_no_room(fleet, now);
    }
}
