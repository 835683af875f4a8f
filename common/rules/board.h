// These are the rules of a quest, one move at a time. The snakes, the food and the topology are the
// world's.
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

// This says why a move does not happen.
typedef enum {
    REFUSAL_NONE,
    // The quest is won, or has no such snake.
    REFUSAL_NOT_IN_PLAY,
    REFUSAL_CLOSED_SIDE,
    REFUSAL_WALL,
    REFUSAL_GAP,
    REFUSAL_DOOR,
    REFUSAL_SNAKE,
    REFUSAL_OTHER_HAND,
    REFUSAL_STUCK_BOX,
} Refusal;

typedef struct {
    // This is CELL_NONE if no box moves.
    Cell from;
    Crate to;
} CrateShift;

// This is all that a move would do.
typedef struct {
    Move move;
    Refusal refusal;
    // This is where the head lands, or what it would run into. Its cell is CELL_NONE at a closed
    // side.
    Segment head;
    // For a stuck box, this has where it would go. The rest holds only for a move that happens.
    CrateShift push;
    CrateShift pull;
    bool eats;
    bool wins;
    Topology topology;
    // These count the cells that each snake then loses from its tail, and the length that they all
    // lose. A coil is one cell, however long it is.
    uint16_t cells_cut[QUEST_MOST_SNAKES];
    int length_cut;
} MovePlan;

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
    // These are the cells that start with food. What is left of it is the world's.
    CellList first_food;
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

// Every rule is decided here, so the game, its previews and the solver cannot disagree.
void board_plan(const Board *board, const World *world, Move move, MovePlan *plan);
// This returns false, and changes nothing, if the move does not happen.
bool board_move(Board *board, World *world, Move move);

// `quarters` counts clockwise from up, on the screen of the snake's player.
Side board_side_on_screen(const Board *board, const World *world, int snake, int quarters);

static inline ItemKind board_food_kind(Tile tile) {
    if (tile == TILE_LEFT_FOOD) {
        return ITEM_LEFT_FRUIT;
    }
    return tile == TILE_RIGHT_FOOD ? ITEM_RIGHT_FRUIT : ITEM_FOOD;
}

static inline bool board_has_crate(const Board *board, Cell cell) {
    return board->crate_places[cell] != 0;
}

static inline bool board_can_pull(const Board *board, const World *world) {
    return world->space->map.pull && board->crate_count > 0;
}

static inline bool board_doors_are_open(const Board *board) {
    return board->bare_targets == 0;
}
