// Telling an arena who has come and gone, and keeping a host in a room that has a lobby.
#pragma once

#include "clients/client_table.h"

// The first comes once the client is in its arena, and the second once it is out of it.
void presence_note_arrival(ClientTable *clients, const Client *client, Nanos now);
void presence_note_departure(ClientTable *clients, const Client *client, Arena *arena, Nanos now);

bool presence_can_host(const Client *client);
void presence_make_host(ClientTable *clients, const Client *client);
