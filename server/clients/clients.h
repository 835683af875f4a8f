// The clients' part of a server's update, before the arenas tick and after.
#pragma once

#include "clients/client_table.h"

// Takes in what has arrived from the network and the store, and drops those who must go. That
// comes before the ticks, since a snapshot must not show a departure that is in no frame yet.
void clients_receive(ClientTable *clients, Nanos now);
// Sends each client what it is owed.
void clients_send(ClientTable *clients, Nanos now);
