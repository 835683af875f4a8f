// A client's way into an arena, from map to map, and out again.
#pragma once

#include "clients/client_table.h"

#define SILENCE_TIME (30 * SECOND)

// The steps in: a hello, news of who owns its name (NULL for nobody), and the first request for a
// snapshot. Each returns false, with what to tell the client.
bool seating_take_hello(ClientTable *clients, int peer, const Hello *hello, Nanos now,
                        Disconnect *refusal);
bool seating_welcome(ClientTable *clients, int peer, const Key *owner, Nanos now,
                     Disconnect *refusal);
bool seating_enter(ClientTable *clients, int peer, Nanos now, Disconnect *refusal);
// Has the client load a new map or snapshot, if its arena has changed other than by frames.
void seating_follow_arena(ClientTable *clients, int peer, Nanos now);

// For a connection that has ended.
void seating_remove(ClientTable *clients, int peer, const char *cause, bool keep_seat, Nanos now);
// Tells the client why, and closes its connection.
void seating_disconnect(ClientTable *clients, int peer, const Disconnect *disconnect, Nanos now);
