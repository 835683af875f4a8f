#include "server/door.h"

#include "server/answers.h"
#include "server/lobby.h"
#include "system/name.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool farewell_set(Farewell *farewell, FarewellReason reason, const char *format, ...) {
    farewell->reason = (int)reason;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(farewell->sentence, sizeof farewell->sentence, format, arguments);
    va_end(arguments);
    return false;
}

static bool check_version(const Hello *hello, Farewell *refusal) {
    if (hello->oldest_version > PROTOCOL_NEWEST_VERSION) {
        return farewell_set(
            refusal, FAREWELL_VERSION,
            "This server is too old for your version of the game. It speaks protocol %d.",
            PROTOCOL_NEWEST_VERSION);
    }
    return hello->newest_version >= PROTOCOL_OLDEST_VERSION ||
           farewell_set(
               refusal, FAREWELL_VERSION,
               "Your version of the game is too old for this server, which needs protocol %d.",
               PROTOCOL_OLDEST_VERSION);
}

static bool check_bans(const Server *server, const Guest *guest, Farewell *refusal) {
    const Sanction *ban =
        sanctions_find(&server->registry.sanctions[SANCTION_BAN], &guest->key, guest->address);
    return !ban ||
           farewell_set(refusal, FAREWELL_BANNED, "%s", sanction_sentence(SANCTION_BAN, ban).text);
}

static bool check_open(const Server *server, const Guest *guest, Farewell *refusal) {
    return !server->draining || lobby_find_absence(server, guest) ||
           farewell_set(refusal, FAREWELL_STOPPING,
                        "The server is about to stop. Try again in a few minutes.");
}

static bool check_password(const char *wanted, const char *given, Farewell *refusal) {
    // Hashes are compared, so that the time it takes says nothing about the password.
    Key wanted_hash = key_from_hash(wanted, strlen(wanted));
    Key given_hash = key_from_hash(given, strlen(given));
    return !wanted[0] || key_equals(&wanted_hash, &given_hash) ||
           farewell_set(refusal, FAREWELL_PASSWORD,
                        given[0] ? "That is not this server's password."
                                 : "This server needs a password.");
}

static bool check_room(const Server *server, const Guest *guest, Farewell *refusal) {
    const ServerSettings *settings = &server->settings;
    int others = server->status.players;
    int from_address = 0;
    const Absence *own = lobby_find_absence(server, guest);
    for (int i = 0; i < server->absence_count; i++) {
        const Absence *absence = &server->absences[i];
        others += absence != own;
        from_address += absence != own && absence->address == guest->address;
    }
    for (int peer = 0; peer < server->transport->peer_capacity; peer++) {
        const Guest *other = &server->guests[peer];
        from_address += other->state == GUEST_WELCOMED && other->address == guest->address;
    }
    if (address_is_limited(settings->per_address, guest->address) &&
        from_address >= settings->per_address.players) {
        return farewell_set(refusal, FAREWELL_FULL,
                            "This server allows %d players from one address.",
                            settings->per_address.players);
    }
    return others < settings->max_players ||
           farewell_set(refusal, FAREWELL_FULL, "The server is full (%d players).",
                        settings->max_players);
}

// Bots come and go with throwaway keys, so they borrow free names and own none.
static bool check_name(Server *server, Guest *guest, Farewell *refusal) {
    char name[NAME_CAPACITY];
    Error error;
    if (!name_tidy(guest->hello.name, name, sizeof name, &error)) {
        return farewell_set(refusal, FAREWELL_NAME, "%s", error.text);
    }
    memcpy(guest->hello.name, name, strlen(name) + 1);
    if (server->settings.solo) {
        return true;
    }
    const Key *owner = registry_owner(&server->registry, name);
    if (!owner && !guest->hello.bot && registry_claim(&server->registry, name, &guest->key)) {
        Errand errand = guest_errand(guest, SAVE_NAME);
        store_add(server->store, &errand);
    }
    return !owner || key_equals(owner, &guest->key) ||
           farewell_set(
               refusal, FAREWELL_NAME,
               "Someone else here has the name \"%s\", or one that looks like it. Choose another.",
               name);
}

bool door_admits(Server *server, Guest *guest, Farewell *refusal) {
    return check_version(&guest->hello, refusal) && check_bans(server, guest, refusal) &&
           check_open(server, guest, refusal) &&
           check_password(server->settings.password, guest->hello.password, refusal) &&
           check_room(server, guest, refusal) && check_name(server, guest, refusal);
}
