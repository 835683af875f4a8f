// All of a server's arenas: who goes in which, when each ticks, and which map comes next.
#pragma once

#include "arenas/arena.h"
#include "maps/map_catalog.h"

// Arenas tick in this many groups, to spread the work over a tick. Each wake costs a walk over all
// of ENet's peers, so more groups would cost more than they save.
enum { TICK_PHASES = 4, MOST_PRIVATE_ARENAS = 64 };

// Summed over the arenas. A late tick began over a quarter of a tick after it was due.
typedef struct {
    int64_t played;
    int64_t late;
    int64_t skipped;
} TickCounts;

// Borrows the settings and the store.
typedef struct {
    const ServerSettings *settings;
    Store *store;
    // Random for each run of a server.
    uint32_t instance;
    MapCatalog catalog;
    BotAi ai;
    Arena **items;
    int count;
    int capacity;
    int opened;
    TickCounts ticks;
} ArenaManager;

// The mode that a hello asks for, and the map that a new arena for it would start on, or NULL.
Mode arena_manager_mode_for(const ArenaManager *arenas, const Hello *hello);
LoadedMap *arena_manager_first_map(const ArenaManager *arenas, const Hello *hello);
// The open arena that a hello asks for, or NULL.
Arena *arena_manager_find(const ArenaManager *arenas, const Hello *hello);
// Finds or opens an arena that has room, and that the client can follow. Otherwise returns NULL,
// with what to tell it.
Arena *arena_manager_choose(ArenaManager *arenas, const Hello *hello, Nanos now,
                            Disconnect *refusal);

// Closes arenas that nobody needs, and plays the ticks that are due.
void arena_manager_update(ArenaManager *arenas, Nanos now);
// When the next tick is due, or `latest` if that is sooner.
Nanos arena_manager_next_due(const ArenaManager *arenas, Nanos latest);
void arena_manager_free(ArenaManager *arenas);
