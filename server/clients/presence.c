#include "clients/presence.h"

#include "clients/chat.h"

// The first two go with the key and the address, so reconnecting does not lift them.
static const Rate NEWS_PER_KEY = {30 * SECOND, 4};
static const Rate NEWS_PER_ADDRESS = {10 * SECOND, 12};
static const Rate NEWS_PER_ARENA = {SECOND, 12};

static void announce(ClientTable *clients, const Client *client, Arena *arena, const char *deed,
                     Nanos now) {
    if (client->hello.bot || arena->heir || arena->awaited_until || clients->settings->one_screen ||
        sanctions_find(&clients->sanctions[SANCTION_MUTE], &client->key, client->address) ||
        !client_is_within(clients, client, LIMIT_NEWS, NEWS_PER_KEY, NEWS_PER_ADDRESS, now) ||
        !rate_allows(NEWS_PER_ARENA, &arena->people.announcements_paid_until, now)) {
        return;
    }
    Path news = path_of("%s %s.", client->hello.name, deed);
    for (int peer = 0; peer < clients->capacity; peer++) {
        if (clients->items[peer].arena == arena && &clients->items[peer] != client) {
            chat_tell(clients, peer, news.text);
        }
    }
}

bool presence_can_host(const Client *client) {
    return client_knows_rooms(client) && !client->hello.bot && !client->hello.guest;
}

void presence_make_host(ClientTable *clients, const Client *client) {
    Arena *arena = client->arena;
    arena->lobby->host = client->id;
    arena->lobby->host_key = client->key;
    arena->lobby->revision++;
    if (arena->clients + arena->spectators > 1) {
        chat_announce(clients, arena, path_of("%s is now the host.", client->hello.name).text);
    }
}

void presence_note_arrival(ClientTable *clients, const Client *client, Nanos now) {
    Lobby *lobby = client->arena->lobby;
    announce(clients, client, client->arena, client->hello.spectator ? "is watching" : "joined",
             now);
    bool was_host = lobby && key_equals(&lobby->awaited_host, &client->key);
    if (lobby && (!lobby->host || was_host) && presence_can_host(client)) {
        lobby->awaited_host = was_host ? (Key){0} : lobby->awaited_host;
        presence_make_host(clients, client);
    }
    if (lobby) {
        lobby->revision++;
    }
}

// Players come before spectators, and then whoever has been there longest.
static const Client *next_host(const ClientTable *clients, const Arena *arena) {
    const Client *best = NULL;
    for (const Client *other = clients->items; other < clients->items + clients->capacity;
         other++) {
        if (other->arena == arena && presence_can_host(other) &&
            (!best ||
             (other->hello.spectator == best->hello.spectator ? other->arrival < best->arrival
                                                              : best->hello.spectator))) {
            best = other;
        }
    }
    return best;
}

void presence_note_departure(ClientTable *clients, const Client *client, Arena *arena, Nanos now) {
    Lobby *lobby = arena->lobby;
    announce(clients, client, arena, "left", now);
    // Those who are moving with it have not left it.
    if (!lobby || arena->heir) {
        return;
    }
    lobby->revision++;
    if (lobby->host != client->id) {
        return;
    }
    lobby->host = 0;
    const Client *heir = next_host(clients, arena);
    if (heir) {
        presence_make_host(clients, heir);
    } else if (arena->clients > 0) {
        // Those who are left could never start a round.
        lobby->state = LOBBY_PLAYING;
        lobby->first_to = 0;
    }
}
