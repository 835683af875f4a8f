#include "speech/board_words.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "speech/move_words.h"
#include "ui/minimap.h"

typedef struct {
    int first;
    int last;
} Range;

// This is the part of the board that is described.
typedef struct {
    const Board *board;
    const World *world;
    const Map *map;
    Range columns;
    Range rows;
} Part;

static Range range_round(int middle, int size) {
    int first = max_int(min_int(middle - MOST_DESCRIBED_SIDE / 2, size - MOST_DESCRIBED_SIDE), 0);
    return (Range){first, min_int(first + MOST_DESCRIBED_SIDE, size) - 1};
}

static bool part_has(const Part *part, Cell cell) {
    int x = map_x(part->map, cell);
    int y = map_y(part->map, cell);
    return x >= part->columns.first && x <= part->columns.last && y >= part->rows.first &&
           y <= part->rows.last;
}

static const char *goal_words(const QuestView *view) {
    bool has_food = view->world->food_count > 0;
    if (view->quest->board.has_goal) {
        return has_food ? _("Eat all the food, and then reach the cone.") : _("Reach the cone.");
    }
    if (view->quest->board.target_count == 0) {
        return _("Eat all the food.");
    }
    return has_food ? _("Eat all the food, and put a box on every target.")
                    : _("Put a box on every target.");
}

void say_goal_and_size(Bytes *words, const QuestView *view) {
    const Map *map = &view->world->space->map;
    speak(words, "%s", goal_words(view));
    // Translators: These are the numbers of columns and of rows.
    speak(words, _("The board is %d wide and %d high."), map->width, map->height);
    say_surface_and_hand(words, view);
}

static void say_rules(Bytes *words, const Part *part) {
    static const char *const SEAMS[TOPOLOGY_COUNT] = {
        N_("On a plane, the edges are closed."),
        N_("On a sphere, each edge leads back in at the same edge, as far from its other end."),
        N_("On a torus, each edge leads in at the opposite edge."),
        N_("On a Klein bottle, each edge leads in at the opposite edge. The left and right edges "
           "also mirror you, and swap the first row with the last."),
        N_("On a projective plane, each edge leads in at the opposite edge, as far from its other "
           "end, and mirrors you.")};
    for (int topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        if (map_can_become(part->map, (Topology)topology)) {
            speak(words, "%s", translated(SEAMS[topology]));
        }
    }
    if (part->map->cutting) {
        speak(words, _("A fold cuts a snake where it lies across a seam that changes."));
    }
    if (part->map->pull && part->board->crate_count > 0) {
        speak(words, _("Your tail can pull boxes."));
    }
    if (map_has_tile(part->map, TILE_DOOR)) {
        speak(words, _("Doors are open while every target has a box."));
    }
    end_line(words);
}

static void add_to_list(Bytes *list, const char *separator, const char *item) {
    bytes_print(list, "%s%s", list->size > 0 ? separator : "", item);
}

// Frees the list. An empty one makes no line.
static void say_list(Bytes *words, const char *title, Bytes *list) {
    if (list->size > 0) {
        speak(words, "%s: %.*s.", title, (int)list->size, (const char *)list->data);
        end_line(words);
    }
    bytes_free(list);
}

static void say_snake(Bytes *words, const Part *part, int id) {
    const Snake *snake = &part->world->snakes[id];
    Bytes list = {0};
    for (int number = snake->head_number; number >= snake_tail_number(snake); number--) {
        add_to_list(&list, "; ", place_words(part->map, snake_segment(snake, number).cell).text);
    }
    // Translators: A list of places follows.
    Text title =
        text_of(_("Snake %d, of length %d, from head to tail"), id + 1, snake_length(snake));
    say_list(words, title.text, &list);
}

// Boxes and food move or go, so they are found on the board as it is, under the tile that they
// start as.
static bool cell_has(const Part *part, Cell cell, Tile piece) {
    if (tile_is_food(piece)) {
        return world_has_food(part->world, cell) &&
               world_item_kind(part->world, cell) == board_food_kind(piece);
    }
    Tile tile = part->map->tiles[cell];
    bool has_box = board_has_crate(part->board, cell);
    switch (piece) {
    case TILE_BOX:
        return has_box && !tile_is_target(tile);
    case TILE_BOX_ON_TARGET:
        return has_box && tile_is_target(tile);
    case TILE_TARGET:
        return !has_box && tile_is_target(tile);
    default:
        return tile == piece;
    }
}

static void say_pieces_of(Bytes *words, const Part *part, Tile piece, const char *title) {
    Bytes list = {0};
    for (int y = part->rows.first; y <= part->rows.last; y++) {
        for (int x = part->columns.first; x <= part->columns.last; x++) {
            Cell cell = map_cell(part->map, x, y);
            if (cell_has(part, cell, piece)) {
                add_to_list(&list, "; ", place_words(part->map, cell).text);
            }
        }
    }
    say_list(words, title, &list);
}

static void say_pieces(Bytes *words, const Part *part) {
    static const struct {
        Tile piece;
        const char *title;
    } KINDS[] = {{TILE_GOAL, NC_("list of places", "Cone")},
                 {TILE_FOOD, NC_("list of places", "Food")},
                 {TILE_LEFT_FOOD, NC_("list of places", "L food")},
                 {TILE_RIGHT_FOOD, NC_("list of places", "R food")},
                 {TILE_BOX, NC_("list of places", "Boxes")},
                 {TILE_TARGET, NC_("list of places", "Empty targets")},
                 {TILE_BOX_ON_TARGET, NC_("list of places", "Boxes on targets")},
                 {TILE_DOOR, NC_("list of places", "Doors")},
                 {TILE_CHECKPOINT, NC_("list of places", "Checkpoints")}};
    for (int i = 0; i < COUNT_OF(KINDS); i++) {
        say_pieces_of(words, part, KINDS[i].piece, translated(KINDS[i].title));
    }
    for (int topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        // Translators: %s is the surface that they fold the map into, such as "Torus".
        Text title =
            text_of(C_("list of places", "%s triggers"), surface_title((Topology)topology));
        say_pieces_of(words, part, (Tile)(TILE_FIRST_TRIGGER + topology), title.text);
    }
}

static Text side_words(const Map *map, Cell cell, Side side) {
    Text place = place_words(map, cell);
    switch (side) {
    case SIDE_NORTH:
        // Translators: This is a side of the cell at %s, which is such as "column 3, row 4".
        return text_of(_("the top of %s"), place.text);
    case SIDE_EAST:
        return text_of(_("the right of %s"), place.text);
    case SIDE_SOUTH:
        return text_of(_("the bottom of %s"), place.text);
    default:
        return text_of(_("the left of %s"), place.text);
    }
}

static void say_portals_of(Bytes *words, const Part *part, Cell cell) {
    for (int side = 0; side < SIDE_COUNT; side++) {
        Link link = space_link(part->world->space, part->world->fold.to, cell, (Side)side);
        if (!link.portal) {
            continue;
        }
        bool far_end_is_earlier = link.cell < cell || (link.cell == cell && link.entry < side);
        if (far_end_is_earlier && part_has(part, link.cell)) {
            continue;
        }
        // Translators: Each %s is such as "the top of column 3, row 4".
        speak(words, _("A portal joins %s and %s."), side_words(part->map, cell, (Side)side).text,
              side_words(part->map, link.cell, (Side)link.entry).text);
        if (link.mirrored) {
            // Translators: "It" is a portal.
            speak(words, _("It mirrors you."));
        }
        end_line(words);
    }
}

static bool is_solid_kind(const Part *part, int x, int y, bool is_gap) {
    Tile tile = part->map->tiles[map_cell(part->map, x, y)];
    return tile_is_solid(tile) && (tile == TILE_GAP) == is_gap;
}

static Bytes solid_columns(const Part *part, int y, bool is_gap) {
    Bytes list = {0};
    for (int x = part->columns.first; x <= part->columns.last; x++) {
        if (!is_solid_kind(part, x, y, is_gap)) {
            continue;
        }
        int first = x;
        while (x < part->columns.last && is_solid_kind(part, x + 1, y, is_gap)) {
            x++;
        }
        // Translators: This is a run of columns.
        Text run = x > first ? text_of(_("%d to %d"), first + 1, x + 1) : text_of("%d", x + 1);
        add_to_list(&list, ", ", run.text);
    }
    return list;
}

static void say_row(Bytes *words, const Part *part, int y) {
    Bytes walls = solid_columns(part, y, false);
    Bytes gaps = solid_columns(part, y, true);
    // Translators: A list of columns follows.
    say_list(words, text_of(_("Walls in row %d"), y + 1).text, &walls);
    // Translators: A list of columns follows. A gap is a cell with no floor.
    say_list(words, text_of(_("Gaps in row %d"), y + 1).text, &gaps);
}

void say_board(Bytes *words, const QuestView *view) {
    const Map *map = &view->world->space->map;
    Cell head = snake_head(&view->world->snakes[view->snake]).cell;
    Part part = {.board = &view->quest->board,
                 .world = view->world,
                 .map = map,
                 .columns = range_round(map_x(map, head), map->width),
                 .rows = range_round(map_y(map, head), map->height)};
    if (max_int(map->width, map->height) > MOST_DESCRIBED_SIDE) {
        speak(words, _("Only columns %d to %d and rows %d to %d are described."),
              part.columns.first + 1, part.columns.last + 1, part.rows.first + 1,
              part.rows.last + 1);
        end_line(words);
    }
    for (int id = 0; id < part.board->snake_count; id++) {
        say_snake(words, &part, id);
    }
    say_pieces(words, &part);
    for (int y = part.rows.first; y <= part.rows.last; y++) {
        for (int x = part.columns.first; x <= part.columns.last; x++) {
            say_portals_of(words, &part, map_cell(map, x, y));
        }
    }
    for (int y = part.rows.first; y <= part.rows.last; y++) {
        say_row(words, &part, y);
    }
    say_goal_and_size(words, view);
    say_bearings(words, view);
    end_line(words);
    say_rules(words, &part);
}
