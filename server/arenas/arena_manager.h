// Who goes in which arena, and opening and closing arenas as people come and go.
#pragma once

#include "server/server.h"

// Arenas tick in this many groups, to spread the work over a tick. Each wake costs a walk over all
// of ENet's peers, so more groups would cost more than they save.
enum { TICK_PHASES = 4, MOST_PRIVATE_ARENAS = 64 };
#define PHASE_NANOS (TICK_NANOS / TICK_PHASES)

// The map that a new arena for this hello would start on, and the one that the client will probably
// play.
LoadedMap *arena_manager_first_map(const Server *server, const Hello *hello);
LoadedMap *arena_manager_likely_map(const Server *server, const Client *client);
// Moves the arena on to its next map or quest, if that is due. Call it after each tick.
void arena_manager_rotate(Server *server, Arena *arena);

// Sets the client's arena and seat as its hello asks. Returns false, with what to tell it.
bool arena_manager_enter(Server *server, Client *client, Nanos now, Disconnect *refusal);
void arena_manager_leave(Server *server, Client *client, bool keep_seat, Nanos now);

// The kept seat that the client would come back to, or NULL.
ReservedSeat *arena_manager_find_reserved_seat(const Server *server, const Client *client);

void arena_manager_drop_reserved_seat(Server *server, ReservedSeat *reserved);

// Gives up seats that have been kept long enough, and closes arenas that nobody needs.
void arena_manager_tidy(Server *server, Nanos now);
void arena_manager_close_all(Server *server);
