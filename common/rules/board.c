#include "rules/board.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "rules/cutting.h"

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
        if (tile_is_food(tile)) {
            cell_list_add(&board->first_food, cell);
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
    free(board->first_food.cells);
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
}

static void serve_food(const Board *board, World *world) {
    while (world->food_count > 0) {
        world_remove_food(world, world->food[0]);
    }
    for (int i = 0; i < board->first_food.count; i++) {
        Cell cell = board->first_food.cells[i];
        world_add_item(world, cell, board_food_kind(world->space->map.tiles[cell]));
    }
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
    serve_food(board, world);
    board->won = !board->has_goal && board->bare_targets == 0 && world->food_count == 0;
}

// This judges what stops both a head and a box.
static Refusal refusal_of_tile(const Board *board, const Map *map, Cell cell) {
    if (cell == CELL_NONE) {
        return REFUSAL_CLOSED_SIDE;
    }
    Tile tile = map->tiles[cell];
    if (tile_is_solid(tile)) {
        return tile == TILE_GAP ? REFUSAL_GAP : REFUSAL_WALL;
    }
    return tile == TILE_DOOR && !board_doors_are_open(board) ? REFUSAL_DOOR : REFUSAL_NONE;
}

static bool is_clear_of_snakes(const World *world, const Snake *snake, Cell cell) {
    if (world_occupant(world, cell) == SNAKE_NONE) {
        return true;
    }
    bool tail_leaves =
        snake->doubled == 0 && cell == snake_segment(snake, snake_tail_number(snake)).cell;
    return tail_leaves && snake->cell_count != 2;
}

// This returns false if the box is stuck.
static bool plan_push(const Board *board, const World *world, MovePlan *plan) {
    Link beyond = space_link(world->space, world->fold.to, plan->head.cell, plan->head.left_by);
    plan->push = (CrateShift){.from = plan->head.cell,
                              .to = {.cell = beyond.cell, .entered_by = beyond.entry}};
    return refusal_of_tile(board, &world->space->map, beyond.cell) == REFUSAL_NONE &&
           !board_has_crate(board, beyond.cell) && !world_has_food(world, beyond.cell) &&
           world_occupant(world, beyond.cell) == SNAKE_NONE;
}

static Refusal find_refusal(const Board *board, const World *world, MovePlan *plan) {
    Cell cell = plan->head.cell;
    Refusal refusal = refusal_of_tile(board, &world->space->map, cell);
    if (refusal != REFUSAL_NONE) {
        return refusal;
    }
    if (!is_clear_of_snakes(world, &world->snakes[plan->move.snake], cell)) {
        return REFUSAL_SNAKE;
    }
    if (world_has_food(world, cell) && !world_feeds(world, cell, plan->head.mirrored)) {
        return REFUSAL_OTHER_HAND;
    }
    if (board_has_crate(board, cell) && !plan_push(board, world, plan)) {
        return REFUSAL_STUCK_BOX;
    }
    return REFUSAL_NONE;
}

static void plan_pull(const Board *board, const World *world, MovePlan *plan) {
    const Snake *snake = &world->snakes[plan->move.snake];
    Segment tail = snake_segment(snake, snake_tail_number(snake));
    if (snake->doubled > 0 || plan->eats || plan->head.cell == tail.cell) {
        return;
    }
    Side back = side_opposite(snake->cell_count > 1 ? tail.left_by : plan->move.side);
    Cell behind = space_link(world->space, world->fold.to, tail.cell, back).cell;
    if (behind != CELL_NONE && behind != plan->head.cell && board_has_crate(board, behind)) {
        plan->pull = (CrateShift){.from = behind, .to = {.cell = tail.cell, .entered_by = back}};
    }
}

static int cells_cut_from(const World *world, const MovePlan *plan, int id) {
    const Snake *snake = &world->snakes[id];
    int kept = cutting_cells_kept(world, id, world->fold.to, plan->topology);
    if (id != plan->move.snake) {
        return snake->cell_count - kept;
    }
    bool tail_stays = plan->eats || snake->doubled > 0;
    int cells = tail_stays ? snake->cell_count + 1 : snake->cell_count;
    // The move itself makes a joint, behind the new head.
    if (cutting_tears(world->space, world->fold.to, plan->topology, snake_head(snake).cell,
                      plan->move.side)) {
        return cells - 1;
    }
    return max_int(cells - (kept + 1), 0);
}

static int coil_after(const World *world, const MovePlan *plan, int id) {
    int doubled = world->snakes[id].doubled;
    return id == plan->move.snake && !plan->eats ? max_int(doubled - 1, 0) : doubled;
}

static void plan_fold(const Board *board, const World *world, MovePlan *plan) {
    const Map *map = &world->space->map;
    plan->topology = trigger_topology(map->tiles[plan->head.cell]);
    for (int id = 0; map->cutting && id < board->snake_count; id++) {
        plan->cells_cut[id] = (uint16_t)cells_cut_from(world, plan, id);
        if (plan->cells_cut[id] > 0) {
            plan->length_cut += plan->cells_cut[id] + coil_after(world, plan, id);
        }
    }
}

static int targets_bared_by(const Map *map, CrateShift shift) {
    if (shift.from == CELL_NONE) {
        return 0;
    }
    return tile_is_target(map->tiles[shift.from]) - tile_is_target(map->tiles[shift.to.cell]);
}

static bool would_win(const Board *board, const World *world, const MovePlan *plan) {
    const Map *map = &world->space->map;
    if (world->food_count > (plan->eats ? 1 : 0) || plan->length_cut > 0) {
        return false;
    }
    if (!board->has_goal) {
        int bared = targets_bared_by(map, plan->push) + targets_bared_by(map, plan->pull);
        return board->bare_targets + bared == 0;
    }
    for (int id = 0; id < board->snake_count; id++) {
        Segment head = id == plan->move.snake ? plan->head : snake_head(&world->snakes[id]);
        if (map->tiles[head.cell] == TILE_GOAL) {
            return true;
        }
    }
    return false;
}

void board_plan(const Board *board, const World *world, Move move, MovePlan *plan) {
    *plan = (MovePlan){.move = move,
                       .refusal = REFUSAL_NOT_IN_PLAY,
                       .head.cell = CELL_NONE,
                       .push.from = CELL_NONE,
                       .pull.from = CELL_NONE,
                       .topology = world->fold.to};
    if (move.snake >= board->snake_count || board->won) {
        return;
    }
    const Space *space = world->space;
    Segment head = snake_head(&world->snakes[move.snake]);
    plan->head =
        segment_through(space_link(space, world->fold.to, head.cell, move.side), head.mirrored);
    plan->refusal = find_refusal(board, world, plan);
    if (plan->refusal != REFUSAL_NONE) {
        return;
    }
    plan->eats = world_has_food(world, plan->head.cell);
    if (move.grab && space->map.pull) {
        plan_pull(board, world, plan);
    }
    if (tile_is_trigger(space->map.tiles[plan->head.cell])) {
        plan_fold(board, world, plan);
    }
    plan->wins = would_win(board, world, plan);
}

static void shift_crate(Board *board, const Map *map, CrateShift shift) {
    if (shift.from == CELL_NONE) {
        return;
    }
    board->crates[board->crate_places[shift.from] - 1] = shift.to;
    board->crate_places[shift.to.cell] = board->crate_places[shift.from];
    board->crate_places[shift.from] = 0;
    board->bare_targets += targets_bared_by(map, shift);
}

static void shed_cells(World *world, int id, int cells) {
    Snake *snake = &world->snakes[id];
    // Any coil lies on the tail's cell, and goes with it.
    snake->doubled = 0;
    for (int i = 0; i < cells; i++) {
        world_add_food(world, snake_segment(snake, snake_tail_number(snake)).cell);
        world_drop_tail(world, id);
    }
}

bool board_move(Board *board, World *world, Move move) {
    MovePlan plan;
    board_plan(board, world, move, &plan);
    if (plan.refusal != REFUSAL_NONE) {
        return false;
    }
    Snake *snake = &world->snakes[move.snake];
    shift_crate(board, &world->space->map, plan.push);
    shift_crate(board, &world->space->map, plan.pull);
    if (plan.eats) {
        world_remove_food(world, plan.head.cell);
        snake->doubled++;
    }
    board->ups[move.snake] = side_carried(board->ups[move.snake], move.side, plan.head.entered_by,
                                          plan.head.mirrored != snake_head(snake).mirrored);
    world_crawl(world, move.snake, move.side, plan.head);
    world->fold = fold_long_past(plan.topology);
    for (int id = 0; id < board->snake_count; id++) {
        if (plan.cells_cut[id] > 0) {
            shed_cells(world, id, plan.cells_cut[id]);
        }
    }
    board->won = plan.wins;
    return true;
}

Side board_side_on_screen(const Board *board, const World *world, int snake, int quarters) {
    return side_rotated(board->ups[snake],
                        snake_head(&world->snakes[snake]).mirrored ? -quarters : quarters);
}
