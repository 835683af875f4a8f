// A client's way out.
#pragma once

#include "clients/client_table.h"

// For a connection that has ended.
void departure_note(ClientTable *clients, int peer, const char *cause, bool keep_seat, Nanos now);
// Tells the client why, and closes its connection.
void departure_force(ClientTable *clients, int peer, const Disconnect *disconnect, Nanos now);
