// One turn of a server: taking in what has arrived, playing the ticks that are due, and sending
// each client what it is owed.
#pragma once

#include "server/server.h"

// Returns when to call again.
Nanos server_update(Server *server, Nanos now);
