// A client's way in: who may come, and taking them to a room and from map to map.
#pragma once

#include "server/server.h"

// The steps in are a hello, what the database has found, and the first request for a snapshot. Each
// returns false with what to tell the client.
bool joining_take_hello(Server *server, Client *client, const Hello *hello, Nanos now,
                        Notice *refusal);
bool joining_take_proof(Server *server, Client *client, const uint8_t proof[PASSWORD_PROOF_BYTES],
                        Nanos now, Notice *refusal);
bool joining_welcome(Server *server, Client *client, const Arrival *found, Nanos now,
                     Notice *refusal);
bool joining_enter_room(Server *server, Client *client, Nanos now, Notice *refusal);

// Whoever has the name by the database, or else is here under it.
NameOwner joining_owner_of_name(const Server *server, const Key *name_hash, NameOwner stored);
// Fails if the client's name is someone else's.
bool joining_check_owner(const Client *client, const NameOwner *owner, Notice *refusal);
// Has the client load a new map or snapshot, if its arena has changed other than by frames.
void joining_follow_arena(Client *client, Nanos now);
