// This runs a quest in an arena: it carries out its players' commands, and saves and loads their
// progress.
#pragma once

#include "arenas/arena.h"

// It is for a player in a quest. A command that finds the queue full is dropped.
void quest_runner_take_command(Arena *arena, int seat, QuestCommand command);
// This carries out the oldest commands. Call it before the referee's tick.
void quest_runner_tick(Arena *arena, Store *store);

// This saves it for everyone there, if it is new.
void quest_runner_save_checkpoint(Arena *arena, Store *store);
// This asks for the checkpoint of the first person there, and for the help that each has taken.
void quest_runner_request_checkpoint(Arena *arena, Store *store);
// This asks only for the help, of someone who comes later. `seat` may be SNAKE_NONE.
void quest_runner_note_arrival(Arena *arena, int seat, Store *store);
// This takes either answer, for the player in `seat`. A checkpoint is too late once they have
// started without it.
void quest_runner_resume(Arena *arena, int seat, const ReadCheckpoint *answer);

static inline bool quest_runner_is_loading(const Arena *arena) {
    return arena->referee.match.world.tick < arena->runner.loading_until;
}
