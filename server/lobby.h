// Opening and closing arenas as people come and go.
#pragma once

#include "server/server.h"

// Arenas tick in this many groups, to spread the work over a tick. Each wake costs a walk over all
// of ENet's peers, so more groups would cost more than they save.
enum { TICK_PHASES = 4 };
#define PHASE_NANOS (TICK_NANOS / TICK_PHASES)

// The fullest arena that has room, or a new one.
Arena *lobby_find_arena(Server *server, Nanos now);
void lobby_close_empty_arenas(Server *server);
