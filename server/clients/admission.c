#include "clients/admission.h"

#include "system/name.h"

#include <string.h>

static bool check_version(const Hello *hello, Disconnect *refusal) {
    if (hello->oldest_version > PROTOCOL_NEWEST_VERSION) {
        return disconnect_set(
            refusal, DISCONNECT_VERSION,
            "This server is too old for your version of the game. It speaks protocol %d.",
            PROTOCOL_NEWEST_VERSION);
    }
    return hello->newest_version >= PROTOCOL_OLDEST_VERSION ||
           disconnect_set(
               refusal, DISCONNECT_VERSION,
               "Your version of the game is too old for this server, which needs protocol %d.",
               PROTOCOL_OLDEST_VERSION);
}

static bool check_bans(const ClientTable *clients, const Client *client, Disconnect *refusal) {
    const Sanction *ban =
        sanctions_find(&clients->sanctions[SANCTION_BAN], &client->key, client->address);
    return !ban || disconnect_set(refusal, DISCONNECT_BANNED, "%s",
                                  sanction_sentence(SANCTION_BAN, ban).text);
}

static bool check_open(const ClientTable *clients, const Client *client, Disconnect *refusal) {
    return !clients->draining || client_reserved_seat(clients, client) ||
           disconnect_set(refusal, DISCONNECT_STOPPING,
                          "The server is about to stop. Try again in a few minutes.");
}

static bool check_password(const char *wanted, const char *given, Disconnect *refusal) {
    // Hashes are compared, so that the time it takes says nothing about the password.
    Key wanted_hash = key_from_hash(wanted, strlen(wanted));
    Key given_hash = key_from_hash(given, strlen(given));
    return !wanted[0] || key_equals(&wanted_hash, &given_hash) ||
           disconnect_set(refusal, DISCONNECT_PASSWORD,
                          given[0] ? "That is not this server's password."
                                   : "This server needs a password.");
}

static bool check_room(const ClientTable *clients, const Client *client, Disconnect *refusal) {
    const ServerSettings *settings = clients->settings;
    int others = clients->welcomed;
    int from_address = 0;
    const ReservedSeat *own = client_reserved_seat(clients, client);
    for (int i = 0; i < clients->reserved.count; i++) {
        const ReservedSeat *reserved = &clients->reserved.items[i];
        others += reserved != own;
        from_address += reserved != own && host_equals(reserved->address, client->address);
    }
    for (int peer = 0; peer < clients->capacity; peer++) {
        const Client *other = &clients->items[peer];
        from_address +=
            other->state == CLIENT_WELCOMED && host_equals(other->address, client->address);
    }
    if (address_is_limited(settings->per_address, client->address) &&
        from_address >= settings->per_address.players) {
        return disconnect_set(refusal, DISCONNECT_FULL,
                              "This server allows %d players from one address.",
                              settings->per_address.players);
    }
    return others < settings->max_players ||
           disconnect_set(refusal, DISCONNECT_FULL, "The server is full (%d players).",
                          settings->max_players);
}

// Bots come and go with throwaway keys, so they borrow free names and own none.
static bool check_name(ClientTable *clients, Client *client, Disconnect *refusal) {
    char name[NAME_CAPACITY];
    Error error;
    if (!name_tidy(client->hello.name, name, sizeof name, &error)) {
        return disconnect_set(refusal, DISCONNECT_NAME, "%s", error.text);
    }
    memcpy(client->hello.name, name, strlen(name) + 1);
    if (clients->settings->solo) {
        return true;
    }
    const Key *owner = name_owners_owner(clients->names, name);
    if (!owner && !client->hello.bot && name_owners_claim(clients->names, name, &client->key)) {
        StoreRequest request = client_store_request(client, SAVE_NAME);
        store_add(clients->store, &request);
    }
    return !owner || key_equals(owner, &client->key) ||
           disconnect_set(
               refusal, DISCONNECT_NAME,
               "Someone else here has the name \"%s\", or one that looks like it. Choose another.",
               name);
}

bool admission_check(ClientTable *clients, Client *client, Disconnect *refusal) {
    return check_version(&client->hello, refusal) && check_bans(clients, client, refusal) &&
           check_open(clients, client, refusal) &&
           check_password(clients->settings->password, client->hello.password, refusal) &&
           check_room(clients, client, refusal) && check_name(clients, client, refusal);
}
