// The snakes, boxes, doors and food of a solution that is being played.
#include "editor/sheet.h"

#include "ui/pieces.h"

// Each cell has its own half of a joint, so a body shows on both sides of a seam.
static void draw_snake(const SheetFrame *frame, const World *world, int id) {
    const Map *map = &world->space->map;
    const Snake *snake = &world->snakes[id];
    float size = frame->cell;
    for (int number = snake_tail_number(snake); number <= snake->head_number; number++) {
        Segment segment = snake_segment(snake, number);
        vec2s at = sheet_place(frame, cell_centre(map, segment.cell));
        vec2s behind = scale2(side_vector(segment.entered_by), 0.3f * size);
        vec2s ahead = scale2(side_vector(segment.left_by), 0.3f * size);
        canvas_line(frame->canvas, at, number > snake_tail_number(snake) ? add2(at, behind) : at,
                    0.55f * size, ACCENT);
        if (number < snake->head_number) {
            canvas_line(frame->canvas, at, add2(at, ahead), 0.55f * size, ACCENT);
        } else {
            piece_draw_tile(frame->canvas, at, size, TILE_SPAWN);
        }
    }
}

void sheet_draw_solution(const SheetFrame *frame, const SolutionPlayer *player) {
    const World *world = &player->world;
    const Board *board = &player->board;
    const Map *map = &world->space->map;
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        vec2s at = sheet_place(frame, cell_centre(map, cell));
        if (map->tiles[cell] == TILE_DOOR) {
            piece_draw_door(frame->canvas, at, frame->cell, board_doors_are_open(board) ? 1 : 0);
        }
        if (world_has_food(world, cell)) {
            piece_draw_food(frame->canvas, at, frame->cell, world_item_kind(world, cell));
        }
        if (board_has_crate(board, cell)) {
            piece_draw_tile(frame->canvas, at, frame->cell, TILE_BOX);
        }
    }
    for (int id = 0; id < board->snake_count; id++) {
        draw_snake(frame, world, id);
    }
}
