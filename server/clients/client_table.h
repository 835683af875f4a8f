// Everyone who is connected, and what the server keeps about them.
#pragma once

#include "clients/client_stream.h"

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
    bool wants_record;
    bool awaits_record;
    Nanos records_paid_until;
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
    RateTable chat_limits;
    Counters counters;
    Bytes scratch;
} ClientTable;

// The caller has set what the table borrows.
void client_table_init(ClientTable *clients);
void client_table_free(ClientTable *clients);

StoreRequest client_store_request(const Client *client, StoreRequestKind kind);

static inline Sender client_sender(ClientTable *clients, int peer) {
    return (Sender){clients->transport, peer, &clients->scratch};
}

static inline ReservedSeat *client_reserved_seat(const ClientTable *clients, const Client *client) {
    return reserved_seats_find(&clients->reserved, clients->arenas, &client->key, &client->hello);
}
