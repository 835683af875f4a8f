#include "fleet/routing.h"

#include "fleet/room_transfer.h"
#include "rooms/placement.h"
#include "system/json_line.h"

// Views differ for a moment, so after this many a client is sent on only to its own room.
enum { MOST_REDIRECTS_BY_CHOICE = 2 };

void routing_room_key(const Fleet *fleet, const Hello *hello, char key[CODE_CAPACITY]) {
    key[0] = '\0';
    if (hello->code[0]) {
        placement_tidy_code(hello->code, key);
    } else if (fleet->id && hello->redirects && hello->arena) {
        text_copy_printable(key, CODE_CAPACITY, room_transfer_key(hello->arena).text);
    }
}

bool routing_send(Fleet *fleet, Client *client, const FleetServer *server, uint32_t room,
                  Nanos now) {
    ClientTable *clients = fleet->clients;
    if (!server || !client->member.hello.follows_redirects) {
        return false;
    }
    const char *address = fleet_address(fleet, server, client_is_on_websocket(clients, client));
    if (!address[0]) {
        return false;
    }
    Message message = {.type = MESSAGE_REDIRECT, .redirect.arena = room};
    text_copy_printable(message.redirect.address, ADDRESS_CAPACITY, address);
    member_send(&client->member, &message);
    clients->transport->close(clients->transport, client->member.peer);
    clients->counters.redirects++;
    client_table_remove(clients, client, text_of("They were sent on to %s.", address).text, false,
                        now);
    return true;
}

// The server with a public room that scores more than `to_beat`, or NULL. It sets `room` to that.
static const FleetServer *find_better_room(const Fleet *fleet, const Client *client, int to_beat,
                                           uint32_t *room) {
    const FleetServer *best = NULL;
    for (int i = 0; i < fleet->other_count; i++) {
        const FleetServer *server = &fleet->others[i];
        if (!fleet_can_take(fleet, server, client_is_on_websocket(fleet->clients, client), 1)) {
            continue;
        }
        for (int j = 0; j < server->listing_count; j++) {
            int score =
                placement_score(fleet->clients->rooms, &server->listings[j], &client->member);
            if (score > to_beat) {
                to_beat = score;
                best = server;
                *room = server->listings[j].id;
            }
        }
    }
    return best;
}

// `local` is the room that they would go to on this server, or NULL.
static bool place_by_choice(Fleet *fleet, Client *client, const Room *local, Nanos now) {
    const ClientTable *clients = fleet->clients;
    const Hello *hello = &client->member.hello;
    bool wanted_room_is_here = local && room_is_known_as(local, hello->arena);
    const FleetServer *owner = fleet_find_by_room(fleet, hello->arena);
    // Their own room may hold their seat, even during a drain.
    if (owner && !wanted_room_is_here && hello->redirects == 0) {
        return routing_send(fleet, client, owner, hello->arena, now);
    }
    bool can_stay = !clients->draining && clients->welcomed < clients->settings->max_players;
    bool is_private = hello->code[0] || hello->opens_private_arena ||
                      !MODE_RULES[placement_mode(clients->rooms, hello)]->has_rounds;
    if (can_stay && (is_private || wanted_room_is_here || (local && hello->redirects))) {
        return false;
    }
    if (!is_private) {
        int local_score = -1;
        if (local && can_stay) {
            RoomListing listing = placement_brief_listing(local);
            local_score = placement_score(clients->rooms, &listing, &client->member);
        }
        uint32_t room = 0;
        const FleetServer *better = find_better_room(fleet, client, local_score, &room);
        if (better) {
            return routing_send(fleet, client, better, room, now);
        }
    }
    if (local && (can_stay || local->code[0])) {
        return false;
    }
    const FleetServer *server =
        fleet_choose(fleet, can_stay, client_is_on_websocket(clients, client), 1 + hello->guests);
    return routing_send(fleet, client, server, hello->arena, now);
}

bool routing_place(Fleet *fleet, Client *client, const json_t *found, Nanos now) {
    ClientTable *clients = fleet->clients;
    const Hello *hello = &client->member.hello;
    if (placement_find_kept(clients->rooms, &client->member)) {
        return false;
    }
    const Room *local = placement_find(clients->rooms, &client->member);
    bool is_here = local && !local->move.destination &&
                   (local->code[0] || room_is_known_as(local, hello->arena));
    if (found && !is_here) {
        // The last heartbeat may be from before that server started.
        FleetServer owner;
        fleet_server_from_json(&owner, json_object_get(found, "server"));
        if (fleet->id && owner.id != fleet->id) {
            return routing_send(fleet, client, &owner, hello->arena, now);
        }
        // A server on its own takes up the rooms of its earlier runs.
        bool is_awaited = fleet->id ? json_field_is_true(found, "is_awaited")
                                    : owner.id != clients->rooms->instance;
        if (!clients->draining && is_awaited) {
            local = room_transfer_open(clients->rooms, json_field_text(found, "code"),
                                       json_object_get(found, "description"), now);
        }
    }
    int most_redirects =
        clients->draining ? MOST_REDIRECTS_BY_CHOICE + 1 : MOST_REDIRECTS_BY_CHOICE;
    if (!fleet->id || hello->redirects >= most_redirects) {
        return false;
    }
    return place_by_choice(fleet, client, local, now);
}

void routing_tell_other_servers(const Fleet *fleet, Client *client) {
    if (client->fleet_revision == fleet->revision || !client->member.hello.follows_redirects ||
        client->state != CLIENT_WELCOMED) {
        return;
    }
    client->fleet_revision = fleet->revision;
    Message message = {.type = MESSAGE_OTHER_SERVERS};
    OtherServers *others = &message.others;
    // Each client gets its own few, so that a crash does not send them all to one.
    for (int i = 0; i < fleet->other_count && others->count < MOST_OTHER_SERVERS; i++) {
        const FleetServer *server = &fleet->others[(i + client->member.peer) % fleet->other_count];
        const char *address =
            fleet_address(fleet, server, client_is_on_websocket(fleet->clients, client));
        if (address[0] && !server->draining) {
            text_copy_printable(others->addresses[others->count++], ADDRESS_CAPACITY, address);
        }
    }
    member_send(&client->member, &message);
}
