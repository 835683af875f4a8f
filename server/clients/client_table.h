// Everyone who is connected, what the server keeps about them, and ending their connections.
#pragma once

#include "clients/client_stream.h"
#include "net/cpace.h"
#include "rooms/room_manager.h"

// A client that says nothing for this long is dropped.
#define SILENCE_TIME (30 * SECOND)

typedef enum {
    CLIENT_NONE,
    CLIENT_CONNECTED,
    // It has said HELLO, and has yet to prove that it knows the password.
    CLIENT_AWAITS_PROOF,
    // It has said HELLO, and the database is asked who owns the name.
    CLIENT_AWAITS_NAME,
    CLIENT_WELCOMED
} ClientState;

// One connection. Its index in the table is its peer number.
typedef struct Client Client;
struct Client {
    ClientState state;
    Member member;
    // The next in its bucket of the table's index.
    Client *next_in_bucket;

    // When it is dropped, unless it gets into a room or, once in, says something.
    Nanos deadline;
    Nanos last_heard;
    Nanos messages_paid_until;
    Key handshake_hash;
    Cpace cpace;
    // When it is welcomed although the database has not answered.
    Nanos name_deadline;
    // Why it plays under a guest's name, or 0 if it does not.
    NoticeCode name_notice;
    // The name that it has asked to change to, until the database has answered. Otherwise empty.
    char wanted_name[NAME_CAPACITY];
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
    ClientStream stream;

    // The pieces so far of a map that it sends as a host, and their size in the end, or 0.
    Bytes own_map;
    int own_map_size;

    AchievementSet achievements;
    bool wants_record;
    bool awaits_record;
    Nanos records_paid_until;
    // The store is reading the results of that day for it.
    bool awaits_daily;
    Day daily_day;
    bool wants_room;
    Nanos rooms_paid_until;
    // The lobby's, as of the last description that it was sent.
    int lobby_revision;
    // The fleet's, as of the last list of other servers that it was sent.
    int fleet_revision;
};

// What a server's clients have done since it started.
typedef struct {
    IntentCounts intents;
    int64_t joins;
    int64_t redirects;
    int64_t disconnects[DISCONNECT_KICKED + 1];
} Counters;

typedef struct {
    // These three are borrowed.
    const ServerSettings *settings;
    Transport *transport;
    RoomManager *rooms;

    Client *items;
    int capacity;
    // An index by key, with `capacity` buckets.
    Client **buckets;
    // When each next has to be served. Apart from the clients, so that it is quick to look through.
    Nanos *service_times;
    // Those that are not CLIENT_NONE, and those that are CLIENT_WELCOMED.
    int connected;
    int welcomed;
    bool has_stalled;
    // Nobody new is let in, and players are sent away as their rounds end.
    bool draining;
    // Peers from this one on have WebSockets. 0 if none can.
    int first_web_peer;
    Counters counters;
    Bytes scratch;
} ClientTable;

void client_table_init(ClientTable *clients, Transport *transport, RoomManager *rooms);
void client_table_free(ClientTable *clients);

// For a new connection.
void client_table_add(ClientTable *clients, const PeerEvent *event, Nanos now);
// For a connection that has ended. The cause is for the log.
void client_table_remove(ClientTable *clients, Client *client, const char *cause, bool keeps_seat,
                         Nanos now);
// Tells the client why, and closes its connection.
void client_table_disconnect(ClientTable *clients, Client *client, Notice notice, Nanos now);

// Goes through the clients that have a key, since two games can share one: first for `after` as
// NULL. A loop that may remove a client asks for the next one before it does.
Client *client_table_next_with_key(const ClientTable *clients, const Key *key, const Client *after);

// For a line about ordinary play.
void client_log(const ClientTable *clients, const Client *client, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

static inline Client *client_of(const ClientTable *clients, const Member *member) {
    return &clients->items[member->peer];
}

static inline bool client_is_on_websocket(const ClientTable *clients, const Client *client) {
    return clients->first_web_peer && client->member.peer >= clients->first_web_peer;
}
