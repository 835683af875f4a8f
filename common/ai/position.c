#include "ai/position.h"

#include "base/alloc.h"
#include "base/numbers.h"

#include <stdlib.h>

enum { WORD_BITS = 64, MOST_FIELD_BITS = 32, TOPOLOGY_BITS = 3, SIDE_BITS = 2 };

static inline uint32_t get_bits(const uint64_t *words, int first, int count) {
    unsigned shift = (unsigned)first % WORD_BITS;
    const uint64_t *word = words + (unsigned)first / WORD_BITS;
    uint64_t value = word[0] >> shift;
    if (shift + count > WORD_BITS) {
        value |= word[1] << (WORD_BITS - shift);
    }
    return (uint32_t)(value & ((1ULL << count) - 1));
}

static inline void set_bits(uint64_t *words, int first, int count, uint64_t value) {
    unsigned shift = (unsigned)first % WORD_BITS;
    uint64_t *word = words + (unsigned)first / WORD_BITS;
    uint64_t mask = (1ULL << count) - 1;
    word[0] = (word[0] & ~(mask << shift)) | (value & mask) << shift;
    if (shift + count > WORD_BITS) {
        word[1] =
            (word[1] & ~(mask >> (WORD_BITS - shift))) | (value & mask) >> (WORD_BITS - shift);
    }
}

static int bits_for(int largest) {
    int bits = 0;
    while (largest >> bits) {
        bits++;
    }
    return bits;
}

// A cut can leave food on any floor.
static void list_food_places(Packer *packer) {
    const Map *map = &packer->world.space->map;
    int capacity = 0;
    packer->plain_places = alloc_zeroed((size_t)map_cell_count(map), sizeof(int));
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        Tile tile = map->tiles[cell];
        if (tile_is_solid(tile) || !(map->cutting || tile_is_food(tile))) {
            continue;
        }
        packer->food_places = alloc_reserve(packer->food_places, &capacity,
                                            packer->food_place_count + 2, sizeof(FoodPlace));
        packer->plain_places[cell] = packer->food_place_count;
        packer->food_places[packer->food_place_count++] = (FoodPlace){cell, ITEM_FOOD};
        if (board_food_kind(tile) != ITEM_FOOD) {
            packer->food_places[packer->food_place_count++] =
                (FoodPlace){cell, board_food_kind(tile)};
        }
    }
}

static Layout layout_of(const Packer *packer) {
    const Map *map = &packer->world.space->map;
    const Board *board = &packer->board;
    // With cutting, one snake can eat most of the others.
    int bodies = map->cutting ? board->snake_count : 1;
    Layout layout = {
        .cell_bits = bits_for(map_cell_count(map)),
        .side_bits = board_can_pull(&packer->board, &packer->world) || map->cutting ? SIDE_BITS : 0,
        .hand_bits = map_has_handed_food(map) ? 1 : 0,
        .coil_bits = bits_for(map->start_length - 1),
        .most_segments =
            min_int(bodies * map->start_length + board->first_food.count, map_floor_count(map))};
    layout.snake_bits = layout.hand_bits + layout.coil_bits +
                        layout.most_segments * (layout.cell_bits + layout.side_bits);
    layout.first_crate_bit = TOPOLOGY_BITS + board->snake_count * layout.snake_bits;
    layout.first_food_bit = layout.first_crate_bit + board->crate_count * layout.cell_bits;
    layout.word_count =
        (layout.first_food_bit + packer->food_place_count + WORD_BITS - 1) / WORD_BITS;
    return layout;
}

static int hand_bit(const Layout *layout, int id) {
    return TOPOLOGY_BITS + id * layout->snake_bits;
}

static int segment_bits(const Layout *layout) {
    return layout->cell_bits + layout->side_bits;
}

// `place` counts from the head.
static int segment_bit(const Layout *layout, int id, int place) {
    return hand_bit(layout, id) + layout->hand_bits + layout->coil_bits +
           place * segment_bits(layout);
}

// A place with no segment is 0. A head has left by no side yet, and is given north.
static void put_segment(const Layout *layout, uint64_t *position, int id, int place, Cell cell,
                        Side left_by) {
    set_bits(position, segment_bit(layout, id, place), segment_bits(layout),
             (uint64_t)(cell + 1) | (uint64_t)left_by << layout->cell_bits);
}

static void put_hand_and_coil(const Layout *layout, uint64_t *position, int id, bool mirrored,
                              int doubled) {
    uint64_t hand = layout->hand_bits && mirrored ? 1 : 0;
    set_bits(position, hand_bit(layout, id), layout->hand_bits + layout->coil_bits,
             hand | (uint64_t)doubled << layout->hand_bits);
}

static void put_crate(const Layout *layout, uint64_t *position, int place, Cell cell) {
    set_bits(position, layout->first_crate_bit + place * layout->cell_bits, layout->cell_bits,
             (uint64_t)cell);
}

static Cell get_crate(const Layout *layout, const uint64_t *position, int place) {
    return (Cell)get_bits(position, layout->first_crate_bit + place * layout->cell_bits,
                          layout->cell_bits);
}

static void put_food(const Packer *packer, uint64_t *position, Cell cell, ItemKind kind,
                     bool present) {
    int place = packer->plain_places[cell] + (kind == ITEM_FOOD ? 0 : 1);
    set_bits(position, packer->layout.first_food_bit + place, 1, present);
}

static void write_board(Packer *packer, uint64_t *position) {
    const Layout *layout = &packer->layout;
    const World *world = &packer->world;
    set_bits(position, 0, TOPOLOGY_BITS, world->fold.to);
    for (int id = 0; id < packer->board.snake_count; id++) {
        const Snake *snake = &world->snakes[id];
        put_hand_and_coil(layout, position, id, snake_head(snake).mirrored, snake->doubled);
        for (int place = 0; place < snake->cell_count; place++) {
            Segment segment = snake_segment(snake, snake->head_number - place);
            put_segment(layout, position, id, place, segment.cell,
                        place == 0 ? SIDE_NORTH : segment.left_by);
        }
    }
    int crates = 0;
    for (Cell cell = 0; cell < map_cell_count(&world->space->map); cell++) {
        if (board_has_crate(&packer->board, cell)) {
            put_crate(layout, position, crates++, cell);
        }
        if (world_has_food(world, cell)) {
            put_food(packer, position, cell, world_item_kind(world, cell), true);
        }
    }
}

void packer_init(Packer *packer, const Space *space, const MoveList *played) {
    *packer = (Packer){0};
    world_init(&packer->world, space, QUEST_MOST_SNAKES);
    board_init(&packer->board, &packer->world);
    for (int i = 0; i < played->count; i++) {
        board_move(&packer->board, &packer->world, played->items[i]);
    }
    list_food_places(packer);
    packer->layout = layout_of(packer);
    packer->loaded = alloc_zeroed((size_t)packer->layout.word_count, sizeof(uint64_t));
    packer->crate_cells = alloc_zeroed((size_t)packer->board.crate_count, sizeof(Cell));
    write_board(packer, packer->loaded);
}

void packer_free(Packer *packer) {
    free(packer->loaded);
    free(packer->crate_cells);
    free(packer->food_places);
    free(packer->plain_places);
    board_free(&packer->board);
    world_free(&packer->world);
}

static void load_snake(Packer *packer, const uint64_t *position, int id) {
    const Layout *layout = &packer->layout;
    World *world = &packer->world;
    uint32_t hand_and_coil =
        get_bits(position, hand_bit(layout, id), layout->hand_bits + layout->coil_bits);
    Side left_by = SIDE_NORTH;
    for (int place = layout->most_segments - 1; place >= 0; place--) {
        uint32_t value = get_bits(position, segment_bit(layout, id, place), segment_bits(layout));
        if (value == 0) {
            continue;
        }
        Segment segment = {.cell = (Cell)(value & ((1U << layout->cell_bits) - 1)) - 1,
                           .left_by = (uint8_t)(value >> layout->cell_bits),
                           .mirrored = layout->hand_bits && hand_and_coil % 2};
        if (world->snakes[id].alive) {
            world_push_head(world, id, left_by, segment);
        } else {
            world_place_snake(world, id, segment, 0, (int)(hand_and_coil >> layout->hand_bits));
        }
        left_by = segment.left_by;
    }
}

// This returns the bits of one word that are set in `has` and clear in `lacks`, from `first` on.
static uint64_t bits_only_in(const uint64_t *has, const uint64_t *lacks, int word, int first) {
    uint64_t bits = has[word] & ~lacks[word];
    return word == first / WORD_BITS ? bits & ~0ULL << first % WORD_BITS : bits;
}

// Positions that follow each other have nearly the same food, so only the changes are made.
static void load_food(Packer *packer, const uint64_t *position) {
    int first = packer->layout.first_food_bit;
    for (int word = first / WORD_BITS; word < packer->layout.word_count; word++) {
        for (uint64_t gone = bits_only_in(packer->loaded, position, word, first); gone;
             gone &= gone - 1) {
            int place = word * WORD_BITS + __builtin_ctzll(gone) - first;
            world_remove_food(&packer->world, packer->food_places[place].cell);
        }
    }
    for (int word = first / WORD_BITS; word < packer->layout.word_count; word++) {
        for (uint64_t added = bits_only_in(position, packer->loaded, word, first); added;
             added &= added - 1) {
            FoodPlace food = packer->food_places[word * WORD_BITS + __builtin_ctzll(added) - first];
            world_add_item(&packer->world, food.cell, food.kind);
        }
    }
}

static bool has_loaded_crates(const Packer *packer, const uint64_t *position) {
    int end = packer->layout.first_food_bit;
    for (int first = packer->layout.first_crate_bit; first < end; first += MOST_FIELD_BITS) {
        int count = min_int(end - first, MOST_FIELD_BITS);
        if (get_bits(position, first, count) != get_bits(packer->loaded, first, count)) {
            return false;
        }
    }
    return true;
}

static void load_crates(Packer *packer, const uint64_t *position) {
    for (int place = 0; place < packer->board.crate_count; place++) {
        packer->crate_cells[place] = get_crate(&packer->layout, position, place);
    }
    board_arrange_crates(&packer->board, &packer->world.space->map, packer->crate_cells);
}

void packer_load(Packer *packer, const uint64_t *position) {
    packer->world.fold = fold_long_past((Topology)get_bits(position, 0, TOPOLOGY_BITS));
    for (int id = 0; id < packer->board.snake_count; id++) {
        world_remove_snake(&packer->world, id);
    }
    for (int id = 0; id < packer->board.snake_count; id++) {
        load_snake(packer, position, id);
    }
    if (!has_loaded_crates(packer, position)) {
        load_crates(packer, position);
    }
    if (packer->food_place_count > 0) {
        load_food(packer, position);
    }
    position_copy(packer->loaded, position, packer->layout.word_count);
}

int packer_plan_moves(const Packer *packer, MovePlan plans[POSITION_MOST_MOVES]) {
    const Space *space = packer->world.space;
    int count = 0;
    for (int id = 0; id < packer->board.snake_count; id++) {
        Cell head = snake_head(&packer->world.snakes[id]).cell;
        for (int side = 0; side < SIDE_COUNT; side++) {
            // A third of all moves end in a wall, and this finds those more cheaply than a plan.
            if (space_blocks(space, space_link(space, packer->world.fold.to, head, side))) {
                continue;
            }
            Move move = {.snake = (uint8_t)id, .side = (uint8_t)side};
            board_plan(&packer->board, &packer->world, move, &plans[count]);
            if (plans[count].refusal == REFUSAL_NONE) {
                count++;
            }
        }
    }
    int plain_count = board_can_pull(&packer->board, &packer->world) ? count : 0;
    for (int i = 0; i < plain_count; i++) {
        Move move = plans[i].move;
        move.grab = true;
        board_plan(&packer->board, &packer->world, move, &plans[count]);
        if (plans[count].pull.from != CELL_NONE) {
            count++;
        }
    }
    return count;
}

// This returns how many cells the snake then fills.
static int write_crawl(const Packer *packer, const MovePlan *plan, uint64_t *position) {
    const Layout *layout = &packer->layout;
    int id = plan->move.snake;
    const Snake *snake = &packer->world.snakes[id];
    int doubled = plan->eats ? snake->doubled + 1 : snake->doubled;
    int cells = doubled > 0 ? snake->cell_count + 1 : snake->cell_count;
    if (layout->hand_bits > 0 || snake->doubled > 0) {
        put_hand_and_coil(layout, position, id, plan->head.mirrored, max_int(doubled - 1, 0));
    }
    put_segment(layout, position, id, 0, plan->head.cell, SIDE_NORTH);
    for (int place = 1; place < cells; place++) {
        Segment segment = snake_segment(snake, snake->head_number - place + 1);
        put_segment(layout, position, id, place, segment.cell,
                    place == 1 ? plan->move.side : segment.left_by);
    }
    return cells;
}

static void write_cut(const Packer *packer, int id, int cells, int cells_cut, uint64_t *position) {
    const Layout *layout = &packer->layout;
    set_bits(position, hand_bit(layout, id) + layout->hand_bits, layout->coil_bits, 0);
    for (int place = cells - cells_cut; place < cells; place++) {
        Cell cell = (Cell)get_bits(position, segment_bit(layout, id, place), layout->cell_bits) - 1;
        put_food(packer, position, cell, ITEM_FOOD, true);
        put_segment(layout, position, id, place, CELL_NONE, SIDE_NORTH);
    }
}

// This keeps the boxes in order.
static void write_shift(const Packer *packer, CrateShift shift, uint64_t *position) {
    const Layout *layout = &packer->layout;
    int place = 0;
    while (get_crate(layout, position, place) != shift.from) {
        place++;
    }
    for (; place > 0 && get_crate(layout, position, place - 1) > shift.to.cell; place--) {
        put_crate(layout, position, place, get_crate(layout, position, place - 1));
    }
    int last = packer->board.crate_count - 1;
    for (; place < last && get_crate(layout, position, place + 1) < shift.to.cell; place++) {
        put_crate(layout, position, place, get_crate(layout, position, place + 1));
    }
    put_crate(layout, position, place, shift.to.cell);
}

void packer_write_after(const Packer *packer, const MovePlan *plan, uint64_t *restrict position) {
    const World *world = &packer->world;
    position_copy(position, packer->loaded, packer->layout.word_count);
    position[0] ^= plan->topology ^ world->fold.to;
    int mover_cells = write_crawl(packer, plan, position);
    if (plan->push.from != CELL_NONE) {
        write_shift(packer, plan->push, position);
    }
    if (plan->pull.from != CELL_NONE) {
        write_shift(packer, plan->pull, position);
    }
    if (plan->eats) {
        put_food(packer, position, plan->head.cell, world_item_kind(world, plan->head.cell), false);
    }
    for (int id = 0; plan->length_cut > 0 && id < packer->board.snake_count; id++) {
        if (plan->cells_cut[id] > 0) {
            int cells = id == plan->move.snake ? mover_cells : world->snakes[id].cell_count;
            write_cut(packer, id, cells, plan->cells_cut[id], position);
        }
    }
}
