// Emptying a server as its rounds end. Its rooms move to the rest of its fleet, if it
// has one.
#pragma once

#include "fleet/fleet.h"

void drain_start(Fleet *fleet);
// Sends away those whose round is over, or everyone once `drain_seconds` have passed. Quests have
// no end, so they last as long as any round does.
void drain_send_away(Fleet *fleet, Nanos now);
