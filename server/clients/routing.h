// Sending a client on to another server of the fleet.
#pragma once

#include "clients/client_table.h"

// Has the request look for the room that the client wants.
void routing_ask_for_room(const ClientTable *clients, const Client *client, ReadArrival *request);
// `room` is what that found, or NULL. It opens the room if that has been handed to this server.
// Returns whether the client has been sent on, and is gone.
bool routing_place(ClientTable *clients, int peer, const json_t *room, Nanos now);
// Returns false if the client cannot go there. `server` may be NULL.
bool routing_send(ClientTable *clients, int peer, const json_t *server, uint32_t arena, Nanos now);
// Tells the client where else to try if this server dies, unless it knows.
void routing_tell_other_servers(ClientTable *clients, int peer);
