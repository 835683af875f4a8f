// What the people in an arena have achieved, on its way to the store.
#pragma once

#include "arenas/arena.h"

NamedKey results_named_key(const Arena *arena, int seat);
// Saves those that are new. Does nothing for a bot.
void results_award(Arena *arena, int seat, AchievementSet achievements, Store *store);
// Call after each tick.
void results_note_steps(Arena *arena, Store *store);

void results_save_round(Arena *arena, Store *store, RoundEnding ending);
