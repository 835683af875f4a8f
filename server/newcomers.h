// Keys are free to make, and what they earn is kept for good. So the database is kept within bounds
// at the door, by limits on new names and on bots that are new to the ladder.
#pragma once

#include "server/server.h"

// Call it last, since it counts the newcomer against their address.
bool newcomers_admit(Server *server, const Member *member, const Arrival *found, Nanos now,
                     Notice *refusal);
