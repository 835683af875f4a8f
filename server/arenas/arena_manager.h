// All of a server's arenas: when each ticks, and which map comes next.
#pragma once

#include "arenas/arena.h"
#include "maps/map_catalog.h"

// Arenas tick in this many groups, to spread the work over a tick. Each wake costs a walk over all
// of ENet's peers, so more groups would cost more than they save.
enum { TICK_PHASES = 4 };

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

Arena *arena_manager_open(ArenaManager *arenas, const RoomSettings *room, LoadedMap *first,
                          Nanos now);
// Those of the standing room, or else of the mode.
const Rotation *arena_manager_rotation(const ArenaManager *arenas, const RoomSettings *room);

// What its people can choose from, besides its rotation. A standing room has only its own.
static inline const Rotation *arena_manager_choices(const ArenaManager *arenas,
                                                    const Arena *arena) {
    return arena->settings.name[0] ? arena_manager_rotation(arenas, &arena->settings)
                                   : &arenas->catalog.rotations[ROTATION_OF_CHOICES];
}
// From either of those. NULL if there is none.
LoadedMap *arena_manager_find_choice(const ArenaManager *arenas, const Arena *arena,
                                     const char *typed);

// As clients know it.
static inline uint32_t arena_manager_id(const ArenaManager *arenas, const Arena *arena) {
    return arenas->instance + (uint32_t)arena->number;
}

static inline bool arena_manager_is_known_as(const ArenaManager *arenas, const Arena *arena,
                                             uint32_t id) {
    return id && (id == arena_manager_id(arenas, arena) || id == arena->former_id);
}

// Closes arenas that nobody needs, and plays the ticks that are due.
void arena_manager_update(ArenaManager *arenas, Nanos now);
// When the next tick is due, or `latest` if that is sooner.
Nanos arena_manager_next_due(const ArenaManager *arenas, Nanos latest);
void arena_manager_free(ArenaManager *arenas);
