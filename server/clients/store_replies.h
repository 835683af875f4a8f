// Passing on what the store has done. Nobody is told that anything is saved before it is on disk.
#pragma once

#include "clients/client_table.h"

void store_replies_deliver(ClientTable *clients, Nanos now);
// Sends for the client's record, if it has asked and its turn has come.
void store_replies_fetch_record(ClientTable *clients, Client *client, Nanos now);
