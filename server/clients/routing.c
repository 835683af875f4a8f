#include "clients/routing.h"

#include "arenas/room_transfer.h"
#include "clients/departure.h"
#include "system/json_line.h"
#include "system/name.h"
#include "system/text.h"
#include "system/words.h"

#include <stdio.h>
#include <string.h>

// Views differ for a moment, so after this many a client is sent on only to its own room.
enum { MOST_REDIRECTS_BY_CHOICE = 2 };

void routing_ask_for_room(const ClientTable *clients, const Client *client, ReadArrival *request) {
    const Hello *hello = &client->hello;
    if (clients->fleet.id && hello->code[0]) {
        arena_choice_tidy_code(hello->code, request->room_code);
    } else if (clients->fleet.id && hello->redirects && hello->arena) {
        memcpy(request->room_code, room_transfer_key(hello->arena).text, CODE_CAPACITY);
    }
    request->claims_room = !clients->draining;
}

bool routing_send(ClientTable *clients, int peer, const json_t *server, uint32_t arena, Nanos now) {
    const char *address =
        fleet_address(&clients->fleet, server, client_is_on_websocket(clients, peer));
    if (!address[0] || !clients->items[peer].hello.follows_redirects) {
        return false;
    }
    Message message = {MESSAGE_REDIRECT, .redirect.arena = arena};
    text_copy_printable(message.redirect.address, ADDRESS_CAPACITY, address);
    sender_send(client_sender(clients, peer), &message);
    clients->transport->close(clients->transport, peer);
    clients->counters.redirects++;
    departure_note(clients, peer, path_of("They were sent on to %s.", address).text, false, now);
    return true;
}

// Negative if it will not do.
static int appeal_of(const ClientTable *clients, const Client *client, const json_t *listing) {
    const Hello *hello = &client->hello;
    int mode = words_find(MODE_NAMES, json_field_text(listing, "mode"));
    int players = json_field_int(listing, "players");
    const char *room = json_field_text(listing, "room");
    bool suits = hello->room[0] || room[0] ? names_match(room, hello->room)
                                           : mode == (int)arena_choice_mode(clients->arenas, hello);
    return suits && mode >= 0 &&
                   (hello->spectator || players + hello->guests < json_field_int(listing, "places"))
               ? arena_choice_appeal((Mode)mode, players, json_field_int(listing, "rating"),
                                     client->rating)
               : -1;
}

// The server with a public arena that beats `appeal`, or NULL.
static const json_t *find_better_arena(const ClientTable *clients, int peer, int appeal,
                                       uint32_t *arena) {
    const Fleet *fleet = &clients->fleet;
    const json_t *best = NULL;
    for (size_t i = 0; i < json_array_size(fleet->servers); i++) {
        const json_t *server = json_array_get(fleet->servers, i);
        const json_t *listings =
            fleet_can_take(fleet, server, client_is_on_websocket(clients, peer), 1)
                ? json_object_get(server, "rooms")
                : NULL;
        for (size_t j = 0; j < json_array_size(listings); j++) {
            const json_t *listing = json_array_get(listings, j);
            int own = appeal_of(clients, &clients->items[peer], listing);
            if (own > appeal) {
                appeal = own;
                best = server;
                *arena = (uint32_t)json_integer_value(json_object_get(listing, "arena"));
            }
        }
    }
    return best;
}

static bool place_by_choice(ClientTable *clients, int peer, const Arena *local, Nanos now) {
    const Fleet *fleet = &clients->fleet;
    const Client *client = &clients->items[peer];
    const Hello *hello = &client->hello;
    bool has_room = !clients->draining && clients->welcomed < clients->settings->max_players;
    bool is_private = hello->code[0] || hello->opens_private_arena ||
                      arena_choice_mode(clients->arenas, hello) == MODE_QUEST;
    bool has_wish = local && arena_manager_is_known_as(clients->arenas, local, hello->arena);
    const json_t *server = has_wish ? NULL : fleet_find_by_arena(fleet, hello->arena);
    // Its own arena may hold its seat, even during a drain.
    if (server && hello->redirects == 0) {
        return routing_send(clients, peer, server, hello->arena, now);
    }
    if (has_room && (is_private || has_wish || (local && hello->redirects))) {
        return false;
    }
    uint32_t arena = hello->arena;
    int appeal = local && has_room ? arena_choice_appeal(arena_mode(local), local->clients,
                                                         arena_rating(local), client->rating)
                                   : -1;
    server = is_private ? NULL : find_better_arena(clients, peer, appeal, &arena);
    if (!server && !(local && (has_room || local->code[0]))) {
        server =
            fleet_choose(fleet, has_room, client_is_on_websocket(clients, peer), 1 + hello->guests);
    }
    return server != fleet->own && routing_send(clients, peer, server, arena, now);
}

bool routing_place(ClientTable *clients, int peer, const json_t *room, Nanos now) {
    const Client *client = &clients->items[peer];
    const Hello *hello = &client->hello;
    if (!clients->fleet.id || client_reserved_seat(clients, client)) {
        return false;
    }
    const json_t *server = json_object_get(room, "server");
    const Arena *local = arena_choice_find(clients->arenas, client_applicant(client));
    bool is_here =
        local && !local->heir &&
        (local->code[0] || arena_manager_is_known_as(clients->arenas, local, hello->arena));
    if (room && !is_here && fleet_id_of(server) != clients->fleet.id) {
        return routing_send(clients, peer, server, hello->arena, now);
    }
    if (!is_here && !clients->draining && json_field_is_true(room, "is_awaited")) {
        local = room_transfer_open(clients->arenas, json_field_text(room, "code"),
                                   json_object_get(room, "description"), now);
    }
    return hello->redirects < MOST_REDIRECTS_BY_CHOICE + clients->draining &&
           place_by_choice(clients, peer, local, now);
}

void routing_tell_other_servers(ClientTable *clients, int peer) {
    const Fleet *fleet = &clients->fleet;
    Client *client = &clients->items[peer];
    if (client->fleet_revision == fleet->revision || !client->hello.follows_redirects ||
        client->state != CLIENT_WELCOMED) {
        return;
    }
    client->fleet_revision = fleet->revision;
    Message message = {.type = MESSAGE_OTHER_SERVERS};
    OtherServers *others = &message.others;
    size_t count = json_array_size(fleet->servers);
    // Each client gets its own few, so that a crash does not send them all to one.
    for (size_t i = 0; i < count && others->count < MOST_OTHER_SERVERS; i++) {
        const json_t *server = json_array_get(fleet->servers, (i + (size_t)peer) % count);
        const char *address = fleet_address(fleet, server, client_is_on_websocket(clients, peer));
        if (address[0] && !json_field_is_true(server, "draining")) {
            text_copy_printable(others->addresses[others->count++], ADDRESS_CAPACITY, address);
        }
    }
    sender_send(client_sender(clients, peer), &message);
}
