// Plays a quest's solution on the sheet, a move at a time.
#pragma once

#include "rules/quest.h"
#include "system/clock.h"

// This owns all that it points to, and stays at one address.
typedef struct {
    Space *space;
    World world;
    Board board;
    MoveList moves;
    int played;
    Nanos next_move;
} SolutionPlayer;

// It keeps copies of the map and the moves.
SolutionPlayer *solution_player_create(const Map *map, const MoveList *moves, Nanos now);
// This takes NULL too.
void solution_player_destroy(SolutionPlayer *player);

// Returns whether it made a move.
bool solution_player_update(SolutionPlayer *player, Nanos now);
bool solution_player_has_ended(const SolutionPlayer *player, Nanos now);
