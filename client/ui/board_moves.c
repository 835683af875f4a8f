#include "ui/board_moves.h"

static const World *world_of(const BoardFrame *frame) {
    return &frame->scene->match->world;
}

static Cell head_cell(const BoardFrame *frame, Move move) {
    return snake_head(&world_of(frame)->snakes[move.snake]).cell;
}

static vec2s corner_of(const BoardFrame *frame, Cell cell, float x, float y) {
    return add2(board_frame_middle(frame, cell), scale2(v2(x, y), 0.32f * frame->cell));
}

static void draw_outline(const BoardFrame *frame, Cell cell, vec4s colour) {
    canvas_scrap(frame->canvas, (Scrap){.middle = board_frame_middle(frame, cell),
                                        .size = scale2(v2(0.94f, 0.94f), frame->cell),
                                        .radius = 0.14f * frame->cell,
                                        .colour = faded(colour, 0),
                                        .edge_width = 0.06f * frame->cell,
                                        .edge_colour = colour});
}

// The far cell has a faint head, with the key that leads there and the hand that it would have.
static void draw_landing(const BoardFrame *frame, const MovePlan *plan) {
    const Scene *scene = frame->scene;
    Cell cell = plan->head.cell;
    vec4s colour = shown(scene->poses[plan->move.snake].colour);
    canvas_disc(frame->canvas, board_frame_middle(frame, cell), 0.45f * frame->cell,
                faded(colour, 0.25f));
    canvas_ring(frame->canvas, board_frame_middle(frame, cell), 0.46f * frame->cell,
                0.06f * frame->cell, colour);
    // In a corner, two keys can lead to one cell.
    float row = side_dx(plan->move.side) ? 1 : -1;
    piece_draw_key(frame->canvas, corner_of(frame, cell, -1, row), 0.36f * frame->cell,
                   side_vector(plan->move.side), INK);
    if (map_has_handed_food(scene_map(scene))) {
        piece_draw_food(frame->canvas, corner_of(frame, cell, 1, row), 0.66f * frame->cell,
                        food_of_hand(plan->head.mirrored));
    }
}

// These are the segments from `first` to just before `first_kept`, which it left by `side`.
static void draw_cut(const BoardFrame *frame, const Snake *snake, int first, int first_kept,
                     Side side) {
    for (int number = first; number < first_kept; number++) {
        Cell cell = snake_segment(snake, number).cell;
        draw_outline(frame, cell, shown_named(COLOUR_DANGER));
        if (number != snake->head_number) {
            piece_draw_food(frame->canvas, board_frame_middle(frame, cell), 0.62f * frame->cell,
                            ITEM_FOOD);
        }
    }
    Cell last = snake_segment(snake, first_kept - 1).cell;
    piece_draw_scissors(frame->canvas, board_frame_towards(frame, last, side, 0.68f),
                        0.48f * frame->cell);
}

void board_moves_draw_fold(const BoardFrame *frame, Topology topology) {
    const World *world = world_of(frame);
    for (int id = 0; world->space->map.cutting && id < frame->scene->match->quest.board.snake_count;
         id++) {
        const Snake *snake = &world->snakes[id];
        int first_kept =
            snake->head_number + 1 - cutting_cells_kept(world, id, world->fold.to, topology);
        if (first_kept > snake_tail_number(snake)) {
            draw_cut(frame, snake, snake_tail_number(snake), first_kept,
                     snake_segment(snake, first_kept - 1).left_by);
        }
    }
}

static void draw_cuts(const BoardFrame *frame, const MovePlan *plan) {
    for (int id = 0; id < frame->scene->match->quest.board.snake_count; id++) {
        if (plan->cells_cut[id] > 0) {
            const Snake *snake = &world_of(frame)->snakes[id];
            int first_kept = plan_first_kept(plan, world_of(frame), id);
            Side side = first_kept > snake->head_number
                            ? plan->move.side
                            : snake_segment(snake, first_kept - 1).left_by;
            draw_cut(frame, snake, first_kept - plan->cells_cut[id], first_kept, side);
        }
    }
    vec2s at = corner_of(frame, plan->head.cell, 1, -1);
    canvas_disc(frame->canvas, at, 0.23f * frame->cell, shown_named(COLOUR_DANGER));
    canvas_sign(frame->canvas, at, 0.23f * frame->cell, shown_named(COLOUR_WHITE),
                text_of("−%d", plan->length_cut).text);
}

static void draw_boxes(const BoardFrame *frame, const MovePlan *plan) {
    const World *world = world_of(frame);
    CrateShift push = plan->push;
    if (push.from != CELL_NONE &&
        space_crosses(world->space, world->fold.to, push.from, plan->head.left_by)) {
        frame->canvas->fading = 0.6f;
        piece_draw_box(frame->canvas, board_frame_middle(frame, push.to.cell), frame->cell,
                       shown_named(COLOUR_CRATE));
        frame->canvas->fading = 0;
    }
    if (plan->pull.from != CELL_NONE) {
        draw_outline(frame, plan->pull.from, shown(frame->scene->poses[plan->move.snake].colour));
    }
}

static void draw_plan(const BoardFrame *frame, const MovePlan *plan) {
    Side side = plan->move.side;
    vec2s tip = board_frame_towards(frame, head_cell(frame, plan->move), side, 0.69f);
    draw_boxes(frame, plan);
    canvas_triangle(frame->canvas, tip, side_vector((int)side), 0.15f * frame->cell,
                    0.26f * frame->cell, faded(INK, 0.7f));
    if (plan_crosses(plan, world_of(frame))) {
        draw_landing(frame, plan);
    }
    if (plan->length_cut > 0) {
        draw_cuts(frame, plan);
    }
}

static void draw_suggestion(const BoardFrame *frame, Move move) {
    vec2s at = board_frame_towards(frame, head_cell(frame, move), move.side, 0.85f);
    canvas_square(frame->canvas, at, 0.66f * frame->cell, 0.17f * frame->cell, PANEL);
    piece_draw_key(frame->canvas, at, 0.56f * frame->cell, side_vector(move.side), ACCENT);
}

static void draw_refusal(const BoardFrame *frame, const MovePlan *plan) {
    Canvas *canvas = frame->canvas;
    Cell from = head_cell(frame, plan->move);
    vec2s at = board_frame_towards(frame, from, plan->move.side, 0.62f);
    canvas->fading = 1 - move_preview_refusal_strength(&frame->scene->preview);
    if (plan->head.cell != CELL_NONE) {
        draw_outline(frame, plan->head.cell, shown_named(COLOUR_DANGER));
    }
    piece_draw_cross(canvas, at, 0.7f * frame->cell);
    if (plan->refusal == REFUSAL_STUCK_BOX && plan->push.to.cell != CELL_NONE) {
        piece_draw_cross(canvas, board_frame_middle(frame, plan->push.to.cell), 0.7f * frame->cell);
    }
    // The words keep off the cell that the move was towards.
    Side beside = plan->move.side == SIDE_NORTH ? SIDE_SOUTH : SIDE_NORTH;
    vec2s place = board_frame_towards(frame, from, beside, 0.5f + 16 / frame->cell);
    canvas_tag(canvas, place, 15, ALARM, plan_refusal_words(plan, world_of(frame)));
    canvas->fading = 0;
}

void board_moves_draw(const BoardFrame *frame) {
    const MovePreview *preview = &frame->scene->preview;
    for (int side = 0; preview->is_shown && side < SIDE_COUNT; side++) {
        if (preview->plans[side].refusal == REFUSAL_NONE) {
            draw_plan(frame, &preview->plans[side]);
        }
    }
}

void board_moves_draw_answers(const BoardFrame *frame) {
    const Scene *scene = frame->scene;
    const MovePreview *preview = &scene->preview;
    if (!preview->is_shown) {
        return;
    }
    if (scene->has_suggested_move) {
        draw_suggestion(frame, scene->suggested_move);
    }
    if (preview->refusal_seconds > 0) {
        draw_refusal(frame, &preview->refused);
    }
}
