// What each message from a client means in each of its states.
#pragma once

#include "clients/client_table.h"

void client_messages_receive(ClientTable *clients, int peer, Payload payload, Nanos now);
// Welcomes or refuses a client that waits for this. One that was welcomed without it is sent away,
// if the name is someone else's. `owner` is NULL if none is known.
void client_messages_take_name_owner(ClientTable *clients, int peer, const Arrival *found,
                                     Nanos now);
