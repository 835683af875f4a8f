#include "clients/skins.h"

// Everyone in an arena gets the same frames, and the first release refuses these in one.
static bool needs_message(const Client *client) {
    return client->seat != SNAKE_NONE && client->hello.skin >= PROTOCOL_1_SKINS &&
           client->hello.skin < SKIN_COUNT;
}

static void tell(ClientTable *clients, int peer, int seat, int skin) {
    if (client_knows_rooms(&clients->items[peer]) && !clients->items[peer].hello.bot) {
        sender_send(client_sender(clients, peer), &(Message){MESSAGE_SKIN, .skin = {seat, skin}});
    }
}

void skins_note_arrival(ClientTable *clients, int peer) {
    const Client *client = &clients->items[peer];
    for (int other = 0; other < clients->capacity; other++) {
        const Client *neighbour = &clients->items[other];
        if (neighbour->arena == client->arena && needs_message(client)) {
            tell(clients, other, client->seat, client->hello.skin);
        }
        if (neighbour->arena == client->arena && other != peer && needs_message(neighbour)) {
            tell(clients, peer, neighbour->seat, neighbour->hello.skin);
        }
    }
}

void skins_note_departure(ClientTable *clients, const Client *client) {
    for (int peer = 0; needs_message(client) && peer < clients->capacity; peer++) {
        if (clients->items[peer].arena == client->arena && &clients->items[peer] != client) {
            tell(clients, peer, client->seat, 0);
        }
    }
}
