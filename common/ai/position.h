// A position is all of a quest's board that can matter to what happens next, packed into a few
// words so that equal boards pack alike. A Packer plays out one position at a time.
#pragma once

#include "ai/position_set.h"
#include "rules/quest.h"

// Each snake can go four ways, with or without pulling.
enum { POSITION_MOST_MOVES = QUEST_MOST_SNAKES * SIDE_COUNT * 2 };

// This is where the parts of a position lie, in bits. The topology comes first.
typedef struct {
    int word_count;
    int cell_bits;
    // A side is kept only where it can decide a pull or a cut, and a hand only where food has one.
    int side_bits;
    int hand_bits;
    int coil_bits;
    // A snake is its hand, its coil, and room for this many segments from the head back.
    int most_segments;
    int snake_bits;
    int first_crate_bit;
    int first_food_bit;
} Layout;

// This is one bit of a position, which says that a cell has food of this kind.
typedef struct {
    Cell cell;
    ItemKind kind;
} FoodPlace;

// This borrows the space, and owns the rest.
typedef struct {
    World world;
    Board board;
    Layout layout;
    // This is the position on the board.
    uint64_t *loaded;
    // This is working space.
    Cell *crate_cells;
    FoodPlace *food_places;
    int food_place_count;
    // For each cell that can have food, this has its place for plain food. Its place for handed
    // food, if it has one, is the next.
    int *plain_places;
} Packer;

// This starts on the position after `played`, which are moves that happen.
void packer_init(Packer *packer, const Space *space, const MoveList *played);
void packer_free(Packer *packer);

// The position must not be a won one.
void packer_load(Packer *packer, const uint64_t *position);
// This fills in each different move that can be made from the loaded position, and counts them.
int packer_plan_moves(const Packer *packer, MovePlan plans[POSITION_MOST_MOVES]);
// This writes the position that the move leads to.
void packer_write_after(const Packer *packer, const MovePlan *plan, uint64_t *position);
