// All of a quest's board that can matter to what happens next, packed small. Equal boards pack
// alike.
#pragma once

#include "rules/board.h"

#include <stddef.h>

// Stays at one address, and owns all but the space.
typedef struct {
    World world;
    Board board;
    // Of one packed position.
    size_t size;
    int value_bytes;
    Cell *crate_cells;
} Packer;

// Starts on the quest's first position.
void packer_init(Packer *packer, const Space *space);
void packer_free(Packer *packer);

void position_pack(const Packer *packer, uint8_t *out);
void position_unpack(Packer *packer, const uint8_t *packed);
