// A Battlesnake board is a flat or wrapped grid with hazards. These judge whether that tells the
// truth about a game, and fail with the cause if it does not.
#pragma once

#include "base/error.h"
#include "rules/match.h"

#include <jansson.h>

// These take the `map` and `links` lines that a bot is sent.
bool true_board_check_map(const json_t *map, Error *error);
bool true_board_check_links(const json_t *map, const json_t *links, Error *error);
// This does both for a match that has yet to start.
bool true_board_check_match(const Match *match, Error *error);

// Both take a `links` line. A wall is a cell from which nothing leads anywhere.
bool true_board_is_wall(const json_t *links, int cell);
// This returns the cell that seems to lie on that side, or -1 if that is off the board.
int true_board_neighbour(const json_t *map, const json_t *links, int cell, int side);
// This takes any line that has a `topology`.
bool true_board_wraps(const json_t *line);
