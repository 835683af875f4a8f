// The game server, without its clock or its sockets: both are passed in.
#pragma once

#include "server/feed.h"

typedef enum { GUEST_ABSENT, GUEST_CONNECTED, GUEST_WELCOMED } GuestState;

// One connection. Its index is its peer number.
typedef struct {
    GuestState state;
    // Until it is in an arena: when its time to get there runs out.
    Nanos deadline;
    char name[NAME_CAPACITY];
    bool bot;
    bool was_sent_map;
    Arena *arena;
    int seat;
    Feed feed;
} Guest;

// Borrows the space, the transport and the store.
typedef struct {
    ServerSettings settings;
    const Space *space;
    Transport *transport;
    Store *store;
    Bytes map_text;
    Bytes scratch;
    Guest *guests;
    // Guests that have been welcomed.
    int player_count;
    Arena **arenas;
    int arena_count;
    int arena_capacity;
    int arenas_opened;
    Mind mind;
} Server;

Server *server_create(const ServerSettings *settings, const Space *space, Transport *transport,
                      Store *store);
void server_destroy(Server *server);

// Takes in what has arrived and plays the ticks that are due. Returns when to call again.
Nanos server_update(Server *server, Nanos now);

// Stores the rounds under way, and tells every guest that the server is stopping.
void server_say_farewell(Server *server);
