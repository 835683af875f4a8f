// Passing on what the store has done. Nobody is told that anything is saved before it is on disk.
#pragma once

#include "server/server.h"

void store_replies_deliver(Server *server);
// Sends for the client's record, if it has asked and its turn has come.
void store_replies_fetch_record(Server *server, Client *client, Nanos now);

StoreRequest client_store_request(const Client *client, StoreRequestKind kind);
