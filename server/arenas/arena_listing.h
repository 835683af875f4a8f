// Public arenas as players, and the other servers of a fleet, are told of them.
#pragma once

#include "arenas/arena_manager.h"

enum { MOST_LISTINGS = 64 };

// Those with a free seat come first.
json_t *arena_listing_of_all(const ArenaManager *arenas);
// For a standing room that nobody is in.
json_t *arena_listing_of_room(const ArenaManager *arenas, const RoomSettings *room);
