// What the people in an arena have achieved, on its way to the store.
#pragma once

#include "arenas/arena.h"

// A request for the person in the seat, about the arena's quest if it has one.
StoreRequest results_store_request(const Arena *arena, int seat, StoreRequestKind kind, int number);
// Saves those that are new. Does nothing for a bot.
void results_award(Arena *arena, int seat, AchievementSet achievements, Store *store);
// Call after each tick.
void results_note_steps(Arena *arena, Store *store);

// Leaving does not take anyone out of a round's results. Returns the player as they will count.
Player results_note_departure(Arena *arena, int seat);
// Someone who left this round gets their tally back.
void results_note_arrival(Arena *arena, const Key *key, Tally *tally);

void results_forget(Arena *arena, const Key *key);

void results_save_round(Arena *arena, Store *store, RoundEnding ending);
