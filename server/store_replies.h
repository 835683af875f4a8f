// Passing on what the store has done. Nobody is told that anything is saved before it is on disk.
#pragma once

#include "server/server.h"

void store_replies_deliver(Server *server, Nanos now);
