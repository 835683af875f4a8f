// Playing an arena's ticks, and ending what is played in it.
#pragma once

#include "arenas/arena.h"

// Plays one tick and adds its frame to the stream. What was achieved in it goes to the store.
void arena_tick(Arena *arena, BotAi *ai, Store *store);
// Saves what there is of the round or quest.
void arena_finish(Arena *arena, Store *store, RoundEnding ending);
// Finishes, and carries on in a map of the same kind with the same players.
void arena_change_map(Arena *arena, LoadedMap *loaded, Store *store);
// Between rounds.
void arena_change_rules(Arena *arena, const RoomSettings *room);
// Cuts any round short.
void arena_begin_break(Arena *arena, int ticks, Store *store);
