// This plays an arena's ticks, and ends what is played in it.
#pragma once

#include "arenas/arena.h"

// This plays one tick and adds its frame to the stream. What was achieved in it goes to the store.
void arena_tick(Arena *arena, BotAi *ai, Store *store);
// This saves what there is of the round or quest.
void arena_finish(Arena *arena, Store *store, RoundEnding ending);
// This stores any round as cut short, in an arena that is about to close.
void arena_stop(Arena *arena, Store *store);
// Finishes, and carries on in a map of the same kind with the same players.
void arena_change_map(Arena *arena, LoadedMap *loaded, Store *store);
// Call it between rounds.
void arena_change_rules(Arena *arena, const RoomSettings *room);
// This cuts any round short.
void arena_begin_break(Arena *arena, int ticks, Store *store);
