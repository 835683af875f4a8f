#include "scene/move_preview.h"

#include "system/translate.h"

#include <math.h>

void move_preview_update(MovePreview *preview, const Match *match, int snake, bool pulls,
                         float seconds) {
    const Board *board = &match->quest.board;
    preview->refusal_seconds = fmaxf(preview->refusal_seconds - seconds, 0);
    preview->is_shown = match->playing && snake != SNAKE_NONE && snake < board->snake_count;
    for (int side = 0; preview->is_shown && side < SIDE_COUNT; side++) {
        Move move = {.snake = (uint8_t)snake, .side = (uint8_t)side, .grab = pulls};
        board_plan(board, &match->world, move, &preview->plans[side]);
    }
}

float move_preview_refusal_strength(const MovePreview *preview) {
    const float fading_seconds = 0.25f;
    return fminf(preview->refusal_seconds / fading_seconds, 1);
}

bool move_preview_is_stuck(const MovePreview *preview) {
    for (int side = 0; side < SIDE_COUNT; side++) {
        if (preview->plans[side].refusal == REFUSAL_NONE) {
            return false;
        }
    }
    return preview->is_shown;
}

int plan_first_kept(const MovePlan *plan, const World *world, int snake) {
    const Snake *body = &world->snakes[snake];
    bool tail_moves = snake == plan->move.snake && !plan->eats && body->doubled == 0;
    return snake_tail_number(body) + (tail_moves ? 1 : 0) + plan->cells_cut[snake];
}

bool plan_crosses(const MovePlan *plan, const World *world) {
    Cell cell = snake_head(&world->snakes[plan->move.snake]).cell;
    return space_crosses(world->space, world->fold.to, cell, plan->move.side);
}

const char *plan_refusal_words(const MovePlan *plan, const World *world) {
    switch (plan->refusal) {
    case REFUSAL_CLOSED_SIDE:
        return _("This side is closed");
    case REFUSAL_WALL:
        return _("A wall is in the way");
    case REFUSAL_GAP:
        return _("There is no floor");
    case REFUSAL_DOOR:
        // Translators: This is said of a door.
        return _("Shut until every target has a box");
    case REFUSAL_SNAKE:
        return world_occupant(world, plan->head.cell) == plan->move.snake
                   ? _("Your body is in the way")
                   : _("A snake is in the way");
    case REFUSAL_OTHER_HAND:
        // Translators: L and R are drawn on the snake and the food, so keep them.
        return plan->head.mirrored ? _("An L snake cannot eat R") : _("An R snake cannot eat L");
    case REFUSAL_STUCK_BOX:
        return _("The box is stuck");
    default:
        return "";
    }
}
