#include "rules/board.h"

#include "base/alloc.h"

#include <stdlib.h>

void board_init(Board *board, World *world) {
    const Map *map = &world->space->map;
    *board = (Board){.crate_places = alloc_zeroed((size_t)map_cell_count(map), sizeof(uint16_t))};
    int capacity = 0;
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        Tile tile = map->tiles[cell];
        if (tile == TILE_GOAL) {
            board->has_goal = true;
        }
        if (tile_is_target(tile)) {
            board->target_count++;
        }
        if (tile_is_spawn(tile)) {
            board->spawns[board->snake_count++] = cell;
        }
        if (tile_starts_with_box(tile)) {
            board->first_cells =
                alloc_reserve(board->first_cells, &capacity, board->crate_count + 1, sizeof(Cell));
            board->first_cells[board->crate_count++] = cell;
        }
    }
    board->crates = alloc_zeroed((size_t)board->crate_count, sizeof(Crate));
    board_restart(board, world);
}

void board_free(Board *board) {
    free(board->crates);
    free(board->first_cells);
    free(board->crate_places);
}

void board_arrange_crates(Board *board, const Map *map, const Cell *cells) {
    for (int i = 0; i < board->crate_count; i++) {
        board->crate_places[board->crates[i].cell] = 0;
    }
    board->bare_targets = board->target_count;
    for (int i = 0; i < board->crate_count; i++) {
        board->crates[i].cell = cells[i];
        board->crate_places[cells[i]] = (uint16_t)(i + 1);
        if (tile_is_target(map->tiles[cells[i]])) {
            board->bare_targets--;
        }
    }
    board->won = !board->has_goal && board->bare_targets == 0;
}

void board_restart(Board *board, World *world) {
    const Map *map = &world->space->map;
    world->fold = fold_long_past(map->topology);
    for (int id = 0; id < board->snake_count; id++) {
        world_remove_snake(world, id);
    }
    for (int id = 0; id < board->snake_count; id++) {
        Segment coil = {.cell = board->spawns[id], .entered_by = SIDE_NORTH, .left_by = SIDE_SOUTH};
        world_place_snake(world, id, coil, 0, map->start_length - 1);
        board->ups[id] = SIDE_NORTH;
    }
    board_arrange_crates(board, map, board->first_cells);
}

static bool is_shut(const Board *board, const Space *space, Link link) {
    return space_blocks(space, link) ||
           (space->map.tiles[link.cell] == TILE_DOOR && !board_doors_are_open(board));
}

static void shift_crate(Board *board, const Map *map, Cell from, Cell to, Side entered_by) {
    board->crates[board->crate_places[from] - 1] = (Crate){.cell = to, .entered_by = entered_by};
    board->crate_places[to] = board->crate_places[from];
    board->crate_places[from] = 0;
    if (tile_is_target(map->tiles[from])) {
        board->bare_targets++;
    }
    if (tile_is_target(map->tiles[to])) {
        board->bare_targets--;
    }
}

// This moves the boxes that a step along `link` would. It returns false if one is stuck in the way.
static bool move_crates(Board *board, const World *world, Move move, Link link) {
    const Space *space = world->space;
    const Snake *snake = &world->snakes[move.snake];
    Segment tail = snake_segment(snake, snake_tail_number(snake));
    Side back = side_opposite(snake->cell_count > 1 ? tail.left_by : move.side);
    Cell behind = space_link(space, world->fold.to, tail.cell, back).cell;
    bool pulls = move.grab && space->map.pull && snake->doubled == 0 && link.cell != tail.cell &&
                 behind != CELL_NONE && behind != link.cell && board_has_crate(board, behind);
    if (board_has_crate(board, link.cell)) {
        Link beyond = space_link(space, world->fold.to, link.cell, side_opposite(link.entry));
        if (is_shut(board, space, beyond) || board_has_crate(board, beyond.cell) ||
            world_occupant(world, beyond.cell) != SNAKE_NONE) {
            return false;
        }
        shift_crate(board, &space->map, link.cell, beyond.cell, beyond.entry);
    }
    if (pulls) {
        shift_crate(board, &space->map, behind, tail.cell, back);
    }
    return true;
}

static bool is_clear_of_snakes(const World *world, const Snake *snake, Cell cell) {
    bool tail_leaves =
        snake->doubled == 0 && cell == snake_segment(snake, snake_tail_number(snake)).cell;
    return world_occupant(world, cell) == SNAKE_NONE || (tail_leaves && snake->cell_count != 2);
}

bool board_move(Board *board, World *world, Move move) {
    if (move.snake >= board->snake_count || board->won) {
        return false;
    }
    const Snake *snake = &world->snakes[move.snake];
    Segment head = snake_head(snake);
    Link link = space_link(world->space, world->fold.to, head.cell, move.side);
    if (is_shut(board, world->space, link) || !is_clear_of_snakes(world, snake, link.cell) ||
        !move_crates(board, world, move, link)) {
        return false;
    }
    world_crawl(world, move.snake, move.side, segment_through(link, head.mirrored));
    board->ups[move.snake] =
        side_carried(board->ups[move.snake], move.side, link.entry, link.mirrored);
    Tile tile = world->space->map.tiles[link.cell];
    if (tile_is_trigger(tile)) {
        world->fold = fold_long_past(trigger_topology(tile));
    }
    board->won = board->has_goal ? tile == TILE_GOAL : board->bare_targets == 0;
    return true;
}

Side board_side_on_screen(const Board *board, const World *world, int snake, int quarters) {
    return side_rotated(board->ups[snake],
                        snake_head(&world->snakes[snake]).mirrored ? -quarters : quarters);
}
