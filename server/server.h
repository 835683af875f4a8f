// The game server, without its clock or its sockets: both are passed in.
#pragma once

#include "net/rate_limit.h"
#include "protocol/status.h"
#include "server/counters.h"
#include "server/feed.h"
#include "server/library.h"
#include "server/registry.h"

typedef enum { GUEST_NONE, GUEST_CONNECTED, GUEST_WELCOMED } GuestState;

// One connection. Its index is its peer number.
typedef struct {
    GuestState state;
    uint32_t address;
    Key key;
    // When it is dropped, unless it gets into an arena or, once in, says something.
    Nanos deadline;
    Nanos last_heard;
    Nanos messages_paid_until;
    // With the name tidied and the password wiped.
    Hello hello;
    // Held: the map that it was last told of. It is settled once it has asked for a snapshot of
    // that.
    Venue *venue;
    int maps_announced;
    bool settled;
    bool was_sent_map;
    bool was_greeted;
    // The arena's, as of its latest snapshot.
    int edition;
    FeatSet feats;
    bool wants_record;
    bool awaits_record;
    Nanos records_paid_until;
    Arena *arena;
    // SNAKE_NONE for a spectator.
    int seat;
    Feed feed;
} Guest;

// A seat kept for a player who was cut off.
typedef struct {
    Key key;
    uint32_t address;
    Arena *arena;
    int round;
    Player player;
    Nanos expires;
} Absence;

// Borrows the transport and the store.
typedef struct {
    ServerSettings settings;
    Library library;
    Transport *transport;
    Store *store;
    Registry registry;
    // Kept current, for status queries. Its `players` are the guests that have been welcomed.
    ServerStatus status;
    Counters counters;
    // Nobody new is let in, and players are sent away as their rounds end.
    bool draining;
    // Hears of each errand with a ticket, once it is done.
    void (*answer_operator)(void *context, const Errand *errand);
    void *operator_context;

    Bytes scratch;
    Guest *guests;
    // Those that are not GUEST_NONE.
    int guest_count;
    // When each next has to be served. Apart from the guests, so that it is quick to look through.
    Nanos *service_times;
    bool has_stalled_guests;
    Arena **arenas;
    int arena_count;
    int arena_capacity;
    int arenas_opened;
    Absence *absences;
    int absence_count;
    int absence_capacity;
    RateTable chat_limits;
    Mind mind;
} Server;

// Takes over the library and the registry.
Server *server_create(const ServerSettings *settings, const Library *library, Transport *transport,
                      Store *store, Registry registry);
void server_destroy(Server *server);

// Takes over the library. Rounds under way keep their maps, and arenas their number of seats.
void server_reconfigure(Server *server, const ServerSettings *settings, const Library *library);

// Takes in what has arrived and plays the ticks that are due. Returns when to call again.
Nanos server_update(Server *server, Nanos now);

// No arena is open, and nobody is on their way in.
bool server_is_idle(const Server *server);

// Stores the rounds under way, and tells every guest that the server is stopping.
void server_say_farewell(Server *server);

// Tells everyone in the arena, or on the server if that is NULL.
void server_announce(Server *server, const Arena *arena, const char *text);
