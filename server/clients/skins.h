// Showing each player's skin to those in their arena who can read it.
#pragma once

#include "clients/client_table.h"

// Both are for a client that is in its arena.
void skins_note_arrival(ClientTable *clients, int peer);
void skins_note_departure(ClientTable *clients, const Client *client);
