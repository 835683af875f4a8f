// Everyone who is connected, and what the server keeps about them.
#pragma once

#include "clients/client_stream.h"
#include "clients/fleet.h"
#include "clients/key_list.h"
#include "clients/reserved_seats.h"
#include "clients/sanctions.h"
#include "net/rate_limit.h"

typedef enum {
    CLIENT_NONE,
    CLIENT_CONNECTED,
    // It has said HELLO, and the database is asked who owns the name.
    CLIENT_AWAITS_NAME,
    CLIENT_WELCOMED
} ClientState;

// One connection. Its index is its peer number.
typedef struct {
    ClientState state;
    Host address;
    Key key;
    // When it is dropped, unless it gets into an arena or, once in, says something.
    Nanos deadline;
    Nanos last_heard;
    Nanos messages_paid_until;
    // With the name tidied and the password wiped.
    Hello hello;
    // The hash of the name's skeleton.
    Key name_hash;
    // When it is welcomed although the database has not answered.
    Nanos name_deadline;
    // What it has sent since HELLO without waiting to be welcomed, each after its size.
    Bytes early_messages;
    // Held: the map that it was last told of. It is settled once it has asked for a snapshot of
    // that.
    LoadedMap *map;
    int maps_announced;
    bool settled;
    bool was_sent_map;
    // The arena's, as of its latest snapshot.
    int generation;
    AchievementSet achievements;
    int rating;
    // The fleet's, as of the last list of other servers that it was sent.
    int fleet_revision;
    bool wants_record;
    bool awaits_record;
    Nanos records_paid_until;
    bool wants_room;
    Nanos rooms_paid_until;
    // The lobby's, as of the last description that it was sent.
    int lobby_revision;
    bool ready;
    // Random and not 0. Commands can name a player by it, since names need not differ.
    uint32_t id;
    // How many joins the server had had before this one.
    int64_t arrival;
    Arena *arena;
    // SNAKE_NONE for a spectator.
    int seat;
    ClientStream stream;
} Client;

typedef struct {
    // These are borrowed. There are sanctions of each SanctionKind.
    const ServerSettings *settings;
    Transport *transport;
    Store *store;
    ArenaManager *arenas;

    Sanctions *sanctions;

    Client *items;
    int capacity;
    // Those that are not CLIENT_NONE, and those that are CLIENT_WELCOMED.
    int connected;
    int welcomed;
    // When each next has to be served. Apart from the clients, so that it is quick to look through.
    Nanos *service_times;
    bool has_stalled;
    // Nobody new is let in, and players are sent away as their rounds end.
    bool draining;
    ReservedSeats reserved;
    RateTable limits;
    // Owned.
    Access access;
    Fleet fleet;
    // Peers from this one on have WebSockets. 0 if none can.
    int first_web_peer;
    Counters counters;
    Bytes scratch;
} ClientTable;

// The caller has set what the table borrows.
void client_table_init(ClientTable *clients);
void client_table_free(ClientTable *clients);

NamedKey client_named_key(const Client *client);

// Tells the rest of the fleet, if there is one. Takes over the event.
void client_table_announce(ClientTable *clients, json_t *event);
// For a line about ordinary play.
void client_log(const ClientTable *clients, const Client *client, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

typedef enum { LIMIT_CHAT, LIMIT_NEWS, LIMIT_COMMANDS, LIMIT_REPORTS, LIMIT_VOTES } ClientLimit;

// These limits go with the key and the address, so reconnecting does not lift them. A new key is
// free, which is why the address has one too.
bool client_is_within(ClientTable *clients, const Client *client, ClientLimit limit, Rate per_key,
                      Rate per_address, Nanos now);

// As a command takes it.
KeyText client_id_text(const Client *client);

static inline bool client_knows_rooms(const Client *client) {
    return client->hello.newest_version >= 2;
}

static inline bool client_is_on_websocket(const ClientTable *clients, int peer) {
    return clients->first_web_peer && peer >= clients->first_web_peer;
}

static inline bool client_is_host(const Client *client) {
    return client->arena && client->arena->lobby && client->arena->lobby->host == client->id;
}

// Nobody waits for those who cannot say.
static inline bool client_is_ready(const Client *client) {
    return client->ready || client->hello.bot || client->hello.guest || !client_knows_rooms(client);
}

static inline bool client_is_moderator(const ClientTable *clients, const Client *client) {
    return key_list_has(&clients->access.moderators, &client->key);
}

static inline Applicant client_applicant(const Client *client) {
    return (Applicant){&client->hello, &client->key, client->address, client->rating};
}

static inline Sender client_sender(ClientTable *clients, int peer) {
    return (Sender){clients->transport, peer, &clients->scratch};
}

static inline ReservedSeat *client_reserved_seat(const ClientTable *clients, const Client *client) {
    return reserved_seats_find(&clients->reserved, clients->arenas, &client->key, &client->hello);
}
