#include "ai/position.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

void packer_init(Packer *packer, const Space *space) {
    world_init(&packer->world, space, QUEST_MOST_SNAKES);
    board_init(&packer->board, &packer->world);
    const Board *board = &packer->board;
    packer->value_bytes = (map_cell_count(&space->map) + 1) * SIDE_COUNT <= UINT16_MAX ? 2 : 3;
    packer->size = 1 + (size_t)packer->value_bytes *
                           (board->snake_count * space->map.start_length + board->crate_count);
    packer->crate_cells = alloc_zeroed((size_t)board->crate_count, sizeof(Cell));
}

void packer_free(Packer *packer) {
    free(packer->crate_cells);
    board_free(&packer->board);
    world_free(&packer->world);
}

static void put(const Packer *packer, uint8_t **out, int value) {
    for (int i = 0; i < packer->value_bytes; i++) {
        *(*out)++ = (uint8_t)(value >> 8 * i);
    }
}

static int take(const Packer *packer, const uint8_t **packed) {
    int value = 0;
    for (int i = 0; i < packer->value_bytes; i++) {
        value |= *(*packed)++ << 8 * i;
    }
    return value;
}

// A snake is a 0 for each doubled segment, and then its cells from the tail, each with the side
// that it is left by. That side decides what is pulled, and nothing else.
void position_pack(const Packer *packer, uint8_t *out) {
    const Board *board = &packer->board;
    bool pulls = packer->world.space->map.pull && board->crate_count > 0;
    *out++ = (uint8_t)packer->world.fold.to;
    for (const Snake *snake = packer->world.snakes;
         snake < packer->world.snakes + board->snake_count; snake++) {
        for (int i = 0; i < snake->doubled; i++) {
            put(packer, &out, 0);
        }
        for (int number = snake_tail_number(snake); number <= snake->head_number; number++) {
            Segment segment = snake_segment(snake, number);
            put(packer, &out,
                (segment.cell + 1) << 2 |
                    (pulls && number < snake->head_number ? segment.left_by : 0));
        }
    }
    // An insertion sort, since a move leaves them nearly in order.
    Cell *cells = packer->crate_cells;
    for (int i = 0; i < board->crate_count; i++) {
        int place = i;
        for (; place > 0 && cells[place - 1] > board->crates[i].cell; place--) {
            cells[place] = cells[place - 1];
        }
        cells[place] = board->crates[i].cell;
    }
    for (int i = 0; i < board->crate_count; i++) {
        put(packer, &out, cells[i]);
    }
}

static void unpack_snake(Packer *packer, int id, const uint8_t **packed) {
    World *world = &packer->world;
    for (int i = 0; i < world->space->map.start_length; i++) {
        int value = take(packer, packed);
        Segment segment = {(value >> 2) - 1, .left_by = (uint8_t)(value & 3)};
        if (world->snakes[id].alive) {
            world_push_head(world, id, snake_head(&world->snakes[id]).left_by, segment);
        } else if (value != 0) {
            world_place_snake(world, id, segment, 0, i);
        }
    }
}

void position_unpack(Packer *packer, const uint8_t *packed) {
    Board *board = &packer->board;
    packer->world.fold = fold_long_past(*packed++);
    for (int id = 0; id < board->snake_count; id++) {
        world_remove_snake(&packer->world, id);
    }
    for (int id = 0; id < board->snake_count; id++) {
        unpack_snake(packer, id, &packed);
    }
    for (int i = 0; i < board->crate_count; i++) {
        packer->crate_cells[i] = take(packer, &packed);
    }
    board_arrange_crates(board, &packer->world.space->map, packer->crate_cells);
}
