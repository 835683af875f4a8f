// The game server, without its clock or its sockets: both are passed in.
#pragma once

#include "clients/client_stream.h"
#include "clients/counters.h"
#include "clients/name_owners.h"
#include "maps/map_catalog.h"
#include "net/rate_limit.h"
#include "protocol/status.h"

typedef enum { CLIENT_NONE, CLIENT_CONNECTED, CLIENT_WELCOMED } ClientState;

// One connection. Its index is its peer number.
typedef struct {
    ClientState state;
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
    LoadedMap *map;
    int maps_announced;
    bool settled;
    bool was_sent_map;
    bool was_greeted;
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

// A seat kept for a player who was cut off.
typedef struct {
    Key key;
    uint32_t address;
    Arena *arena;
    int round;
    Player player;
    Nanos expires;
} ReservedSeat;

// Borrows the transport and the store.
typedef struct {
    ServerSettings settings;
    MapCatalog catalog;
    Transport *transport;
    Store *store;
    NameOwners owners;
    // Kept current, for status queries. Its `players` are the clients that have been welcomed.
    ServerStatus status;
    Counters counters;
    // Nobody new is let in, and players are sent away as their rounds end.
    bool draining;
    // Hears of each request with a ticket, once it is done.
    void (*answer_operator)(void *context, const StoreRequest *task);
    void *operator_context;

    Bytes scratch;
    Client *clients;
    // Those that are not CLIENT_NONE.
    int client_count;
    // When each next has to be served. Apart from the clients, so that it is quick to look through.
    Nanos *service_times;
    bool has_stalled_clients;
    Arena **arenas;
    int arena_count;
    int arena_capacity;
    int arenas_opened;
    ReservedSeat *reserved_seats;
    int reserved_seat_count;
    int reserved_seat_capacity;
    RateTable chat_limits;
    BotAi ai;
} Server;

// Takes over the catalog and the table.
Server *server_create(const ServerSettings *settings, const MapCatalog *catalog,
                      Transport *transport, Store *store, NameOwners owners);
void server_destroy(Server *server);

// Takes over the catalog. Rounds under way keep their maps, and arenas their number of seats.
void server_reconfigure(Server *server, const ServerSettings *settings, const MapCatalog *catalog);

// Takes in what has arrived and plays the ticks that are due. Returns when to call again.
Nanos server_update(Server *server, Nanos now);

// No arena is open, and nobody is on their way in.
bool server_is_idle(const Server *server);

// Stores the rounds under way, and tells every client that the server is stopping.
void server_disconnect_all(Server *server);

// Tells everyone in the arena, or on the server if that is NULL.
void server_announce(Server *server, const Arena *arena, const char *text);
