#include "server/update.h"

#include "arenas/quest_runner.h"
#include "base/alloc.h"
#include "fleet/drain.h"
#include "fleet/routing.h"
#include "moderation/vote_commands.h"
#include "rooms/description.h"
#include "server/client_messages.h"
#include "server/joining.h"
#include "server/store_replies.h"
#include "system/json_line.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_BACKLOG_BYTES = 128 << 10 };
static const Rate RECORDS_PER_CLIENT = {.interval = SECOND, .burst = 3};
static const Rate DESCRIPTIONS_PER_CLIENT = {.interval = 250 * MILLISECOND, .burst = 12};

static void take_event(Server *server, const PeerEvent *event, Nanos now) {
    ClientTable *clients = &server->clients;
    Client *client = &clients->items[event->peer];
    if (event->type == PEER_MESSAGE) {
        // A client that was just disconnected may have more messages on their way.
        if (client->state != CLIENT_NONE) {
            client_messages_receive(server, client, event->payload, now);
        }
        return;
    }
    bool quit = event->type == PEER_LEFT;
    client_table_remove(clients, client, quit ? "They quit." : "The connection was lost.", !quit,
                        now);
    if (event->type == PEER_CONNECTED) {
        client_table_add(clients, event, now);
    }
}

static bool has_stalled(const ClientTable *clients, const Client *client, Nanos now) {
    return now > client->deadline ||
           clients->transport->backlog(clients->transport, client->member.peer) >
               MOST_BACKLOG_BYTES;
}

static void drop_stalled(ClientTable *clients, Nanos now) {
    clients->has_stalled = false;
    for (Client *client = clients->items; client < clients->items + clients->capacity; client++) {
        if (client->state != CLIENT_NONE && has_stalled(clients, client, now)) {
            client_table_disconnect(clients, client, NOTICE(NOTICE_STALLED), now);
        }
    }
}

// Those who must go are dropped here, before the ticks, since a snapshot must not show a departure
// that is in no frame yet.
static void receive(Server *server, Nanos now) {
    ClientTable *clients = &server->clients;
    // Replies come first, so that a request is never answered in the wake that made it. Whether it
    // was would depend on the threads, and a seeded game would then not repeat.
    store_replies_deliver(server, now);
    PeerEvent event;
    while (clients->transport->poll(clients->transport, now, &event)) {
        take_event(server, &event, now);
    }
    host_maps_update(&server->host_maps, now);
    if (clients->has_stalled) {
        drop_stalled(clients, now);
    }
    if (clients->draining) {
        heartbeat_save_rooms(&server->heartbeat);
        drain_send_away(&server->fleet, now);
    }
    votes_finish_due(&server->moderation, now);
}

static void fetch_record_if_due(Server *server, Client *client, Nanos now) {
    if (!client->wants_record || client->awaits_record || client->stream.record.size > 0 ||
        !rate_allows(RECORDS_PER_CLIENT, &client->records_paid_until, now)) {
        return;
    }
    client->wants_record = false;
    client->awaits_record = true;
    ReadRecord read = {.player = client->member.key,
                       .campaign_json =
                           alloc_text((const char *)server->rooms.catalog.campaign.data)};
    memcpy(read.map, client->map->space->map.name, sizeof read.map);
    memcpy(read.map_id, client->map->id, sizeof read.map_id);
    store_add(server->store, &(StoreRequest){.kind = READ_RECORD, .read_record = read});
}

static json_t *describe_public_rooms(const Server *server) {
    int count = 0;
    RoomListing *others = fleet_list_rooms(&server->fleet, &count);
    json_t *description = description_of_public_rooms(&server->rooms, others, count);
    free(others);
    return description;
}

// One is due if the client has asked, or its lobby has changed.
static void describe_room_if_due(Server *server, Client *client, Nanos now) {
    const Member *member = &client->member;
    const Lobby *lobby = member->room && !member->hello.bot ? member->room->lobby : NULL;
    bool is_due = client->wants_room || (lobby && lobby->revision != client->lobby_revision);
    if (!is_due || client->stream.room.size > 0 ||
        !rate_allows(DESCRIPTIONS_PER_CLIENT, &client->rooms_paid_until, now)) {
        return;
    }
    client->wants_room = false;
    client->lobby_revision = lobby ? lobby->revision : 0;
    json_t *description = member->room ? description_of_own_room(&server->rooms, member)
                                       : describe_public_rooms(server);
    json_append(&client->stream.room, description);
    json_decref(description);
}

// Returns when to call again.
static Nanos serve(Server *server, Client *client, Nanos now) {
    if (client->state == CLIENT_AWAITS_NAME && now > client->name_deadline) {
        client_messages_take_arrival(server, client, &(Arrival){0}, now);
    }
    if (client->state == CLIENT_NONE) {
        return INT64_MAX;
    }
    if (has_stalled(&server->clients, client, now)) {
        server->clients.has_stalled = true;
    }
    fetch_record_if_due(server, client, now);
    describe_room_if_due(server, client, now);
    routing_tell_other_servers(&server->fleet, client);
    const Member *member = &client->member;
    if (member->room && client->settled) {
        joining_follow_arena(client, now);
    }
    client_stream_send_pieces(&client->stream, member);
    if (!member->room || !client->settled) {
        return now;
    }
    const Arena *arena = member->room->arena;
    if (arena->ticked && !quest_runner_is_loading(arena)) {
        client_stream_send_tick(&client->stream, member, arena->due - arena_tick_nanos(arena));
    }
    return client->stream.document ? now : arena->due;
}

static void send_to_clients(Server *server, Nanos now) {
    ClientTable *clients = &server->clients;
    for (int peer = 0; peer < clients->capacity; peer++) {
        if (clients->service_times[peer] <= now) {
            clients->service_times[peer] = serve(server, &clients->items[peer], now);
        }
    }
    clients->transport->flush(clients->transport);
}

Nanos server_update(Server *server, Nanos now) {
    receive(server, now);
    room_manager_update(&server->rooms, now);
    heartbeat_update(&server->heartbeat, now);
    send_to_clients(server, now);
    server->status.players = server->clients.welcomed;
    // The host of a game at home chooses its map as they go.
    if (server->settings.one_room && server->rooms.count > 0) {
        memcpy(server->status.map, server->rooms.items[0]->arena->map->space->map.name,
               sizeof server->status.map);
    }
    Nanos phase = tick_nanos((Speed)server->settings.game.speed) / TICK_PHASES;
    Nanos interval = server->clients.transport->flooded ? phase / 8 : phase;
    // An arena at another speed is not due on these wakes.
    return room_manager_next_due(&server->rooms, (now / interval + 1) * interval);
}
