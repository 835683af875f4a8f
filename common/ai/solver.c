#include "ai/solver.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "rules/board.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

// A packer stores all of a quest's board that can matter to what happens next, so that equal boards
// pack alike. It stays at one address, and owns all but the space.
typedef struct {
    World world;
    Board board;
    // This is the size of one packed position.
    size_t size;
    int value_bytes;
    Cell *crate_cells;
} Packer;

// This starts on the quest's first position.
static void packer_init(Packer *packer, const Space *space) {
    world_init(&packer->world, space, QUEST_MOST_SNAKES);
    board_init(&packer->board, &packer->world);
    const Board *board = &packer->board;
    packer->value_bytes = (map_cell_count(&space->map) + 1) * SIDE_COUNT <= UINT16_MAX ? 2 : 3;
    packer->size = 1 + (size_t)packer->value_bytes *
                           (board->snake_count * space->map.start_length + board->crate_count);
    packer->crate_cells = alloc_zeroed((size_t)board->crate_count, sizeof(Cell));
}

static void packer_free(Packer *packer) {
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
static void position_pack(const Packer *packer, uint8_t *out) {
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
    // An insertion sort suits them, since a move leaves them nearly in order.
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
        Segment segment = {.cell = (value >> 2) - 1, .left_by = (uint8_t)(value & 3)};
        if (world->snakes[id].alive) {
            world_push_head(world, id, snake_head(&world->snakes[id]).left_by, segment);
        } else if (value != 0) {
            world_place_snake(world, id, segment, 0, i);
        }
    }
}

static void position_unpack(Packer *packer, const uint8_t *packed) {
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

enum { FIRST_CAPACITY = 16, POSITIONS_BETWEEN_REPORTS = 1024, MOST_POSITIONS = 1 << 30 };

typedef struct {
    int parent;
    Move move;
} Origin;

typedef struct {
    Packer packer;
    size_t most_bytes;
    // These lie in the order that they were found, which is the search's queue.
    uint8_t *positions;
    Origin *origins;
    int count;
    int capacity;
    // This table has open addressing, with two slots for each position. A slot is an index plus
    // one, or 0.
    int *slots;
    // Unless it is NULL, this says for each cell whether a box there could ever be pushed to a
    // target.
    bool *hopeful;
} Search;

static size_t bytes_for_each(const Search *search) {
    return search->packer.size + sizeof(Origin) + 2 * sizeof(int);
}

static uint8_t *position_at(const Search *search, int index) {
    return search->positions + (size_t)index * search->packer.size;
}

// This returns the slot that holds an equal position, or else the empty one for it.
static int *slot_for(const Search *search, const uint8_t *position) {
    size_t size = search->packer.size;
    uint64_t hash = 0;
    for (size_t i = 0; i < size; i++) {
        hash = (hash + position[i]) * 0x9E3779B97F4A7C15ULL;
    }
    size_t slot_count = 2 * (size_t)search->capacity;
    size_t slot = mix64(hash) % slot_count;
    while (search->slots[slot] &&
           memcmp(position_at(search, search->slots[slot] - 1), position, size) != 0) {
        slot = slot + 1 == slot_count ? 0 : slot + 1;
    }
    return &search->slots[slot];
}

// This returns false at the memory limit.
static bool make_room(Search *search) {
    if (search->count < search->capacity) {
        return true;
    }
    size_t most = search->most_bytes / bytes_for_each(search);
    size_t wanted = search->capacity ? 2 * (size_t)search->capacity : FIRST_CAPACITY;
    if (wanted > most) {
        wanted = most;
    }
    if (wanted <= (size_t)search->count || wanted > MOST_POSITIONS) {
        return false;
    }
    free(search->slots);
    search->capacity = (int)wanted;
    search->positions = alloc_resize(search->positions, wanted, search->packer.size);
    search->origins = alloc_resize(search->origins, wanted, sizeof(Origin));
    search->slots = alloc_zeroed(2 * wanted, sizeof(int));
    for (int i = 0; i < search->count; i++) {
        *slot_for(search, position_at(search, i)) = i + 1;
    }
    return true;
}

// This keeps the board's position, if it is new. It returns false at the memory limit.
static bool remember(Search *search, Origin origin) {
    if (!make_room(search)) {
        return false;
    }
    position_pack(&search->packer, position_at(search, search->count));
    int *slot = slot_for(search, position_at(search, search->count));
    if (!*slot) {
        search->origins[search->count] = origin;
        *slot = ++search->count;
    }
    return true;
}

// This works back from the targets. The links may change between pushes, so any topology will do.
static bool *find_hopeful_cells(const Space *space) {
    const Map *map = &space->map;
    bool *hopeful = alloc_zeroed((size_t)map_cell_count(map), sizeof *hopeful);
    Cell *queue = alloc_zeroed((size_t)map_cell_count(map), sizeof *queue);
    int count = 0;
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        if (tile_is_target(map->tiles[cell])) {
            queue[count++] = cell;
            hopeful[cell] = true;
        }
    }
    bool possible[TOPOLOGY_COUNT];
    for (int topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        possible[topology] = map_can_become(map, topology);
    }
    for (int next = 0; next < count; next++) {
        for (int way = 0; way < TOPOLOGY_COUNT * SIDE_COUNT; way++) {
            Topology topology = (Topology)(way / SIDE_COUNT);
            Link from = space_link(space, topology, queue[next], way % SIDE_COUNT);
            if (possible[topology] && !space_blocks(space, from) && !hopeful[from.cell] &&
                !space_blocks(space,
                              space_link(space, topology, from.cell, side_opposite(from.entry)))) {
                queue[count++] = from.cell;
                hopeful[from.cell] = true;
            }
        }
    }
    free(queue);
    return hopeful;
}

static bool is_hopeless(const Search *search) {
    if (!search->hopeful) {
        return false;
    }
    const Board *board = &search->packer.board;
    int hopeful = 0;
    for (int i = 0; i < board->crate_count; i++) {
        if (search->hopeful[board->crates[i].cell]) {
            hopeful++;
        }
    }
    return hopeful < board->target_count;
}

static void trace_back(const Search *search, Origin last, int length, MoveList *moves) {
    *moves = (MoveList){
        .items = alloc_zeroed((size_t)length, sizeof(Move)), .count = length, .capacity = length};
    for (int i = length - 1; i >= 0; i--) {
        moves->items[i] = last.move;
        last = search->origins[last.parent];
    }
}

// This tries every move from one position. UNSOLVABLE means only that the search goes on.
static Verdict expand(Search *search, int index, Solution *solution) {
    Board *board = &search->packer.board;
    int grabs = search->packer.world.space->map.pull && board->crate_count > 0 ? 2 : 1;
    bool moved = true;
    for (int choice = 0; choice < grabs * board->snake_count * SIDE_COUNT; choice++) {
        int snake = choice / SIDE_COUNT;
        Origin origin = {.parent = index,
                         .move = {.snake = (uint8_t)(snake % board->snake_count),
                                  .side = (uint8_t)(choice % SIDE_COUNT),
                                  .grab = snake >= board->snake_count}};
        if (moved) {
            position_unpack(&search->packer, position_at(search, index));
        }
        moved = board_move(board, &search->packer.world, origin.move);
        if (board->won) {
            trace_back(search, origin, solution->progress.depth, &solution->moves);
            return SOLVED;
        }
        if (moved && !is_hopeless(search) && !remember(search, origin)) {
            return GAVE_UP;
        }
    }
    return UNSOLVABLE;
}

Solution solve_quest(const Space *space, const SearchOptions *options) {
    Search search = {.most_bytes = options->most_bytes};
    packer_init(&search.packer, space);
    const Board *board = &search.packer.board;
    search.hopeful = board->has_goal || space->map.pull ? NULL : find_hopeful_cells(space);
    Solution solution = {.verdict = UNSOLVABLE};
    if (board->won) {
        solution.verdict = SOLVED;
    } else if (!remember(&search, (Origin){0})) {
        solution.verdict = GAVE_UP;
    }
    for (int next = 0, level_end = 0; solution.verdict == UNSOLVABLE && next < search.count;
         next++) {
        if (next == level_end) {
            level_end = search.count;
            solution.progress.depth++;
        }
        solution.verdict = expand(&search, next, &solution);
        solution.progress.positions = search.count;
        solution.progress.bytes = (size_t)search.capacity * bytes_for_each(&search);
        if (options->on_progress && next % POSITIONS_BETWEEN_REPORTS == 0) {
            options->on_progress(options->context, solution.progress);
        }
    }
    free(search.positions);
    free(search.origins);
    free(search.slots);
    free(search.hopeful);
    packer_free(&search.packer);
    return solution;
}
