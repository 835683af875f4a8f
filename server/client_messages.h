// What each message from a client means in each of its states, and which code carries out each
// command.
#pragma once

#include "server/server.h"

void client_messages_receive(Server *server, Client *client, Payload payload, Nanos now);
// Welcomes or refuses a client that waits for this. One that was welcomed without it is sent away,
// if the name is someone else's.
void client_messages_take_arrival(Server *server, Client *client, const Arrival *found, Nanos now);
