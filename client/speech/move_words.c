#include "speech/move_words.h"

#include "scene/move_preview.h"
#include "ui/minimap.h"

static void say_hand(Bytes *words, const Map *map, bool mirrored) {
    if (map_has_handed_food(map)) {
        speak(words, "%s",
              mirrored ? _("You can eat L, but not R.") : _("You can eat R, but not L."));
    }
}

static void say_crossing(Bytes *words, const MovePlan *plan, const World *world) {
    Segment from = snake_head(&world->snakes[plan->move.snake]);
    if (space_link(world->space, world->fold.to, from.cell, plan->move.side).portal) {
        speak(words, _("Went through a portal."));
    } else if (plan_crosses(plan, world)) {
        speak(words, _("Crossed a seam."));
    }
    if (plan->head.mirrored != from.mirrored) {
        speak(words, "%s", plan->head.mirrored ? _("Now mirrored.") : _("No longer mirrored."));
        say_hand(words, &world->space->map, plan->head.mirrored);
    }
}

static void say_shift(Bytes *words, const Map *map, CrateShift shift, bool is_push) {
    if (shift.from == CELL_NONE) {
        return;
    }
    Text place = place_words(map, shift.to.cell);
    if (is_push) {
        // Translators: %s is a place, such as "column 3, row 4".
        speak(words, _("Pushed a box to %s."), place.text);
    } else {
        // Translators: %s is a place, such as "column 3, row 4".
        speak(words, _("Pulled a box to %s."), place.text);
    }
    if (tile_is_target(map->tiles[shift.to.cell])) {
        speak(words, _("It is on a target."));
    }
}

static void say_eating(Bytes *words, int left) {
    if (left == 0) {
        speak(words, _("Ate the last food."));
    } else {
        speak(words,
              ngettext("Ate. %d piece of food is left.", "Ate. %d pieces of food are left.", left),
              left);
    }
}

static void say_fold(Bytes *words, const MovePlan *plan, const World *world) {
    if (plan->topology != world->fold.to) {
        // Translators: %s is a surface, such as "Torus".
        speak(words, _("Folded. The surface is now: %s."), surface_title(plan->topology));
    }
    if (plan->length_cut > 0) {
        speak(words,
              ngettext("The fold cut off %d segment, and left food.",
                       "The fold cut off %d segments, and left food.", plan->length_cut),
              plan->length_cut);
    }
}

static void say_and_play(Bytes *words, Board *board, World *world, Move move, int own_snake) {
    const Map *map = &world->space->map;
    MovePlan plan;
    board_plan(board, world, move, &plan);
    size_t size_before = words->size;
    if (move.snake != own_snake) {
        // Translators: %s is a place, such as "column 3, row 4".
        speak(words, _("Snake %d moved to %s."), move.snake + 1,
              place_words(map, plan.head.cell).text);
    }
    if (plan.eats) {
        say_eating(words, world->food_count - 1);
    }
    say_shift(words, map, plan.push, true);
    say_shift(words, map, plan.pull, false);
    if (move.snake == own_snake) {
        say_crossing(words, &plan, world);
    }
    say_fold(words, &plan, world);
    bool were_open = board_doors_are_open(board);
    board_move(board, world, move);
    if (were_open != board_doors_are_open(board) && map_has_tile(map, TILE_DOOR)) {
        speak(words, "%s", were_open ? _("The doors shut.") : _("The doors opened."));
    }
    if (map->tiles[plan.head.cell] == TILE_CHECKPOINT) {
        speak(words, _("Reached a checkpoint."));
    }
    if (words->size == size_before) {
        // Translators: The snake has taken one step, and nothing else has happened.
        speak(words, _("Moved."));
    }
}

// A plan needs the board as it was before the move, so the moves are played again as for an undo.
void say_moves(Bytes *words, const QuestView *view, int first) {
    const MoveList *moves = &view->quest->moves;
    World world;
    Board board;
    world_init(&world, view->world->space, QUEST_MOST_SNAKES);
    board_init(&board, &world);
    for (int i = 0; i < moves->count; i++) {
        if (i < first) {
            board_move(&board, &world, moves->items[i]);
        } else {
            say_and_play(words, &board, &world, moves->items[i], view->snake);
        }
    }
    board_free(&board);
    world_free(&world);
}

void say_refusal(Bytes *words, const QuestView *view) {
    const MovePlan *refused = &view->quest->refused;
    MovePlan plan;
    board_plan(&view->quest->board, view->world, refused->move, &plan);
    if (plan.move.snake == view->snake && plan.refusal == refused->refusal &&
        plan.head.cell == refused->head.cell) {
        // Translators: %s is the reason, such as "A wall is in the way".
        speak(words, _("Blocked. %s."), plan_refusal_words(&plan, view->world));
    }
}

void say_surface_and_hand(Bytes *words, const QuestView *view) {
    speak(words, _("Surface: %s."), surface_title(view->world->fold.to));
    say_hand(words, &view->world->space->map,
             snake_head(&view->world->snakes[view->snake]).mirrored);
}

void say_bearings(Bytes *words, const QuestView *view) {
    // Translators: Each %s is a direction key, such as "Right" and "Down".
    speak(words, _("%s leads to the next column, and %s to the next row."),
          direction_words(view->keys[SIDE_EAST]), direction_words(view->keys[SIDE_SOUTH]));
}

static const char *food_words(const World *world, Cell cell) {
    ItemKind kind = world_item_kind(world, cell);
    if (kind == ITEM_LEFT_FRUIT) {
        return C_("next to the head", "L food");
    }
    return kind == ITEM_RIGHT_FRUIT ? C_("next to the head", "R food")
                                    : C_("next to the head", "food");
}

static const char *obstacle_words(const MovePlan *plan, const World *world) {
    switch (plan->refusal) {
    case REFUSAL_WALL:
        return C_("next to the head", "wall");
    case REFUSAL_GAP:
        return C_("next to the head", "gap");
    case REFUSAL_DOOR:
        return C_("next to the head", "shut door");
    case REFUSAL_SNAKE:
        return world_occupant(world, plan->head.cell) == plan->move.snake
                   ? C_("next to the head", "your body")
                   : C_("next to the head", "another snake");
    case REFUSAL_OTHER_HAND:
        return C_("next to the head", "food that you cannot eat");
    case REFUSAL_STUCK_BOX:
        return C_("next to the head", "stuck box");
    default:
        return C_("next to the head", "closed edge");
    }
}

static const char *tile_words(Tile tile) {
    if (tile == TILE_GOAL) {
        return C_("next to the head", "cone");
    }
    if (tile == TILE_CHECKPOINT) {
        return C_("next to the head", "checkpoint");
    }
    if (tile == TILE_DOOR) {
        return C_("next to the head", "open door");
    }
    return tile_is_target(tile) ? C_("next to the head", "target")
                                : C_("next to the head", "floor");
}

static Text landing_words(const MovePlan *plan, const World *world) {
    Tile tile = world->space->map.tiles[plan->head.cell];
    if (plan->eats) {
        return text_of("%s", food_words(world, plan->head.cell));
    }
    if (plan->push.from != CELL_NONE) {
        return text_of("%s", C_("next to the head", "box"));
    }
    if (tile_is_trigger(tile)) {
        // Translators: %s is the surface that it folds the map into, such as "Torus".
        return text_of(C_("next to the head", "%s trigger"), surface_title(plan->topology));
    }
    return text_of("%s", tile_words(tile));
}

// This is a list, with what the head would meet at its start.
static Text way_words(const MovePlan *plan, const World *world) {
    if (plan->refusal != REFUSAL_NONE) {
        return text_of("%s", obstacle_words(plan, world));
    }
    Text way = landing_words(plan, world);
    Cell from = snake_head(&world->snakes[plan->move.snake]).cell;
    Link link = space_link(world->space, world->fold.to, from, plan->move.side);
    Text place = place_words(&world->space->map, plan->head.cell);
    if (link.portal) {
        // Translators: %s is a place, such as "column 3, row 4".
        text_append(&way, ", %s", text_of(_("through a portal to %s"), place.text).text);
    } else if (plan_crosses(plan, world)) {
        // Translators: %s is a place, such as "column 3, row 4".
        text_append(&way, ", %s", text_of(_("over a seam to %s"), place.text).text);
    }
    if (link.mirrored) {
        text_append(&way, ", %s", C_("next to the head", "mirrors you"));
    }
    if (plan->pull.from != CELL_NONE) {
        text_append(&way, ", %s", C_("next to the head", "pulls a box"));
    }
    if (plan->length_cut > 0) {
        Text cut =
            text_of(ngettext("cuts off %d segment", "cuts off %d segments", plan->length_cut),
                    plan->length_cut);
        text_append(&way, ", %s", cut.text);
    }
    return way;
}

void say_position(Bytes *words, const QuestView *view) {
    const World *world = view->world;
    const Board *board = &view->quest->board;
    Text place = place_words(&world->space->map, snake_head(&world->snakes[view->snake]).cell);
    if (board->snake_count > 1) {
        // Translators: %s is a place, such as "column 3, row 4".
        speak(words, _("Snake %d is at %s."), view->snake + 1, place.text);
    } else {
        // Translators: The snake's head is at %s, which is a place such as "column 3, row 4".
        speak(words, _("At %s."), place.text);
    }
    MovePlan plans[SIDE_COUNT];
    for (int side = 0; side < SIDE_COUNT; side++) {
        Move move = {.snake = (uint8_t)view->snake, .side = (uint8_t)side, .grab = view->pulls};
        board_plan(board, world, move, &plans[view->keys[side]]);
    }
    bool is_stuck = board->snake_count == 1;
    for (int key = 0; key < SIDE_COUNT; key++) {
        speak(words, "%s: %s.", direction_words((Side)key), way_words(&plans[key], world).text);
        if (plans[key].refusal == REFUSAL_NONE) {
            is_stuck = false;
        }
    }
    if (is_stuck) {
        speak(words, _("There is no way on. Undo, or restart."));
    }
}
