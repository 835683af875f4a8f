// A client's way into an arena, and from map to map.
#pragma once

#include "clients/departure.h"

#define SILENCE_TIME (30 * SECOND)

// The steps in: a hello, what the database has found, and the first request for a
// snapshot. Each returns false, with what to tell the client.
bool seating_take_hello(ClientTable *clients, int peer, const Hello *hello, Nanos now,
                        Disconnect *refusal);
bool seating_welcome(ClientTable *clients, int peer, const Arrival *found, Nanos now,
                     Disconnect *refusal);
bool seating_enter(ClientTable *clients, int peer, Nanos now, Disconnect *refusal);
// Has the client load a new map or snapshot, if its arena has changed other than by frames.
void seating_follow_arena(ClientTable *clients, int peer, Nanos now);
