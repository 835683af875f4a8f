// These are the rules of a quest, one move at a time. The snakes and the topology are the world's.
#pragma once

#include "rules/world.h"

typedef struct {
    uint8_t snake;
    // This is on the map.
    uint8_t side;
    bool grab;
} Move;

typedef struct {
    Cell cell;
    // This is the side that it last came in by.
    Side entered_by;
} Crate;

// This owns all that it points to.
typedef struct {
    int snake_count;
    Cell spawns[QUEST_MOST_SNAKES];
    // For each snake, this has the way that was north at its spawn, carried through every link
    // since. It is up on the player's screen.
    Side ups[QUEST_MOST_SNAKES];
    // These are the boxes, and where each starts.
    Crate *crates;
    Cell *first_cells;
    int crate_count;
    // For each cell, this has the box there plus one, or 0.
    uint16_t *crate_places;
    int target_count;
    int bare_targets;
    bool has_goal;
    bool won;
} Board;

// Both put everything where it starts. The world has a seat for each spawn.
void board_init(Board *board, World *world);
void board_restart(Board *board, World *world);
void board_free(Board *board);

// This moves every box to its own free cell in `cells`.
void board_arrange_crates(Board *board, const Map *map, const Cell *cells);

// This returns false, and changes nothing, if the move does not happen.
bool board_move(Board *board, World *world, Move move);

// `quarters` counts clockwise from up, on the screen of the snake's player.
Side board_side_on_screen(const Board *board, const World *world, int snake, int quarters);

static inline bool board_has_crate(const Board *board, Cell cell) {
    return board->crate_places[cell] != 0;
}

static inline bool board_doors_are_open(const Board *board) {
    return board->bare_targets == 0;
}
