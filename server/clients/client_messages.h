// What each message from a client means in each of its states.
#pragma once

#include "clients/client_table.h"

void client_messages_receive(ClientTable *clients, int peer, Payload payload, Nanos now);
