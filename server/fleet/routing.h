// Sending a client on to another server of the fleet.
#pragma once

#include "fleet/fleet.h"

// What the database knows the room that a hello wants by. Empty if there is none to look for.
void routing_room_key(const Fleet *fleet, const Hello *hello, char key[CODE_CAPACITY]);
// `found` is what the database has of that room, or NULL. It opens the room if that has been handed
// to this server, or was left by an earlier run. Returns whether the client has been sent on, and
// is gone.
bool routing_place(Fleet *fleet, Client *client, const json_t *found, Nanos now);
// Returns false if the client cannot go there. `server` may be NULL.
bool routing_send(Fleet *fleet, Client *client, const FleetServer *server, uint32_t room,
                  Nanos now);
// Tells the client where else to try if this server dies, unless it knows.
void routing_tell_other_servers(const Fleet *fleet, Client *client);
