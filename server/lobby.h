// Who goes in which arena, and opening and closing arenas as people come and go.
#pragma once

#include "server/server.h"

// Arenas tick in this many groups, to spread the work over a tick. Each wake costs a walk over all
// of ENet's peers, so more groups would cost more than they save.
enum { TICK_PHASES = 4, MOST_PRIVATE_ARENAS = 64 };
#define PHASE_NANOS (TICK_NANOS / TICK_PHASES)

// The map that a new arena for this hello would start on, and the one that the guest will probably
// play.
Venue *lobby_first_venue(const Server *server, const Hello *hello);
Venue *lobby_likely_venue(const Server *server, const Guest *guest);
// Moves the arena on to its next map or quest, if that is due. Call it after each tick.
void lobby_rotate(Server *server, Arena *arena);

// Sets the guest's arena and seat as its hello asks. Returns false, with what to tell it.
bool lobby_enter(Server *server, Guest *guest, Nanos now, Farewell *refusal);
void lobby_leave(Server *server, Guest *guest, bool keep_seat, Nanos now);

// The kept seat that the guest would come back to, or NULL.
Absence *lobby_find_absence(const Server *server, const Guest *guest);

void lobby_drop_absence(Server *server, Absence *absence);

// Gives up seats that have been kept long enough, and closes arenas that nobody needs.
void lobby_tidy(Server *server, Nanos now);
void lobby_close_all(Server *server);
