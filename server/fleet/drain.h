// Emptying a server without cutting any round short. Its rooms move to the rest of its fleet, if it
// has one.
#pragma once

#include "fleet/fleet.h"

void drain_start(Fleet *fleet);
// Sends away those whose round is over. Quests have no end, so they last as long as any round does.
void drain_send_away(Fleet *fleet, Nanos now);
