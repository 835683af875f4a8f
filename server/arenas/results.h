// This hands what the people in an arena have achieved to the store.
#pragma once

#include "arenas/arena.h"

NamedKey results_named_key(const Arena *arena, int seat);
// This saves those that are new. It does nothing for a bot.
void results_award(Arena *arena, int seat, AchievementSet achievements, Store *store);
// Call it after each tick.
void results_note_steps(Arena *arena, Store *store);

void results_save_round(Arena *arena, Store *store, RoundEnding ending);
