// Rooms as JSON, for a lobby, a list of people and a server's page. docs/rooms.md has the fields.
#pragma once

#include "clients/client_table.h"

// Sends one if the client has asked, or its lobby has changed. A client that is in no arena gets
// the list of public rooms.
void room_description_send_if_due(ClientTable *clients, Client *client, Nanos now);
