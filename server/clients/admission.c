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

bool admission_check_bans(const ClientTable *clients, const Client *client, Disconnect *refusal) {
    const Sanction *ban =
        sanctions_find(&clients->sanctions[SANCTION_BAN], &client->key, client->address);
    if (!access_allows(&clients->access, &client->key)) {
        return disconnect_set(
            refusal, DISCONNECT_BANNED,
            "This server is only for players whom its operator has listed. Your key is %s",
            key_text(&client->key).text);
    }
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
    Host address = host_subscriber(client->address);
    const ReservedSeat *own = client_reserved_seat(clients, client);
    for (int i = 0; i < clients->reserved.count; i++) {
        const ReservedSeat *reserved = &clients->reserved.items[i];
        others += reserved != own;
        from_address += reserved != own && host_equals(host_subscriber(reserved->address), address);
    }
    for (int peer = 0; peer < clients->capacity; peer++) {
        const Client *other = &clients->items[peer];
        from_address += other->state == CLIENT_WELCOMED &&
                        host_equals(host_subscriber(other->address), address);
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

static bool tidy_name(Client *client, Disconnect *refusal) {
    char name[NAME_CAPACITY];
    Error error;
    if (!name_tidy(client->hello.name, name, sizeof name, &error)) {
        return disconnect_set(refusal, DISCONNECT_NAME, "%s", error.text);
    }
    memcpy(client->hello.name, name, strlen(name) + 1);
    client->name_hash = admission_name_hash(name);
    return true;
}

Key admission_name_hash(const char *name) {
    char skeleton[NAME_SKELETON_CAPACITY];
    name_skeleton(name, skeleton);
    return key_from_hash(skeleton, strlen(skeleton));
}

bool admission_check_owner(const Client *client, const Key *owner, Disconnect *refusal) {
    return !owner || key_equals(owner, &client->key) ||
           disconnect_set(
               refusal, DISCONNECT_NAME,
               "Someone else here has the name \"%s\", or one that looks like it. Choose another.",
               client->hello.name);
}

// Their claim to it may not be in the database yet.
static const Key *person_with_name(const ClientTable *clients, const Client *client) {
    for (int peer = 0; peer < clients->capacity && !clients->settings->solo; peer++) {
        const Client *other = &clients->items[peer];
        if (other->state == CLIENT_WELCOMED && !other->hello.bot &&
            key_equals(&other->name_hash, &client->name_hash)) {
            return &other->key;
        }
    }
    return NULL;
}

bool admission_check_hello(const ClientTable *clients, Client *client, Disconnect *refusal) {
    return check_version(&client->hello, refusal) &&
           admission_check_bans(clients, client, refusal) &&
           // A server that is draining can still send people on.
           (clients->fleet.id || check_open(clients, client, refusal)) &&
           check_password(clients->settings->password, client->hello.password, refusal) &&
           tidy_name(client, refusal);
}

bool admission_check_entry(const ClientTable *clients, const Client *client, const Key *owner,
                           Disconnect *refusal) {
    // The operator may have acted while the name was looked up.
    return admission_check_bans(clients, client, refusal) && check_open(clients, client, refusal) &&
           check_room(clients, client, refusal) &&
           admission_check_owner(client, owner ? owner : person_with_name(clients, client),
                                 refusal);
}
