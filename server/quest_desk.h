// Running a quest in an arena: its players' orders, and saving and loading their progress.
#pragma once

#include "server/arena.h"

// An order that finds the queue full is dropped.
void quest_desk_take_order(Arena *arena, int seat, Order order);
// Carries out the oldest orders. Call it before the referee's tick.
void quest_desk_tick(Arena *arena, Store *store);

// Saves it for everyone there, if it is new.
void quest_desk_save_checkpoint(Arena *arena, Store *store);
// Asks for the checkpoint of the first person there.
void quest_desk_request_checkpoint(Arena *arena, Store *store);
// Takes the answer, unless they have started without it.
void quest_desk_resume(Arena *arena, const Errand *answer);

static inline bool quest_desk_is_loading(const Arena *arena) {
    return arena->referee.match.world.tick < arena->desk.loading_until;
}
