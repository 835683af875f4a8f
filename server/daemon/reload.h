// This gives a running server new settings or maps. Files are read off the thread that plays.
#pragma once

#include "daemon/daemon.h"

// Each answers its ticket when it is done, or refuses it. Only one load runs at a time.
void reload_start(Daemon *daemon, int ticket);
// This replaces the mode's rotation until the next reload, and moves its arenas there at once. With
// an arena's number, only that one moves, and only for a round.
void reload_start_map(Daemon *daemon, int ticket, const char *maps, Mode mode, int arena);

void reload_poll(Daemon *daemon);
void reload_abandon(Daemon *daemon);
