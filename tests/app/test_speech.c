// The words for a screen reader say what happens in a quest, and are enough to win it by.
#include "mapfile/campaign.h"
#include "speech/board_words.h"
#include "speech/narrator.h"
#include "support/fixtures.h"
#include "support/solving.h"

#include <string.h>

// A quest with a screen reader. Its keys turn with the snake's seams, as on the folded surface.
typedef struct {
    Space *space;
    World world;
    Quest quest;
    int snake;
    Bindings bindings;
    Narrator narrator;
    Bytes words;
} Game;

static QuestView view_of(const Game *game) {
    QuestView view = {.quest = &game->quest, .world = &game->world, .snake = game->snake};
    for (int key = 0; key < SIDE_COUNT; key++) {
        view.keys[board_side_on_screen(&game->quest.board, &game->world, game->snake, key)] = key;
    }
    return view;
}

static const char *as_text(Bytes *words) {
    bytes_put_fixed(words, 0, 1);
    return (const char *)words->data;
}

static const char *hear(Game *game) {
    QuestView view = view_of(game);
    game->words.size = 0;
    narrator_follow(&game->narrator, &game->words, &view, game->space->map.name,
                    &(Controls){.bindings = &game->bindings});
    return as_text(&game->words);
}

static const char *hear_board(Game *game) {
    QuestView view = view_of(game);
    game->words.size = 0;
    say_board(&game->words, &view);
    return as_text(&game->words);
}

static Game *start(Space *space) {
    Game *game = alloc_zeroed(1, sizeof *game);
    game->space = space;
    game->bindings = bindings_default();
    world_init(&game->world, space, QUEST_MOST_SNAKES);
    quest_init(&game->quest, &game->world);
    return game;
}

static void finish(Game *game) {
    narrator_free(&game->narrator);
    bytes_free(&game->words);
    quest_free(&game->quest);
    world_free(&game->world);
    space_destroy(game->space);
    free(game);
}

static void press(Game *game, Side key, bool pulls) {
    Side side = board_side_on_screen(&game->quest.board, &game->world, game->snake, (int)key);
    Move move = {(uint8_t)game->snake, (uint8_t)side, pulls};
    if (!quest_move(&game->quest, &game->world, move)) {
        quest_note_refusal(&game->quest, &game->world, move);
    }
}

static void assert_starts(const char *heard, const char *news) {
    if (strncmp(heard, news, strlen(news)) != 0) {
        fail_msg("\"%s\" does not start with \"%s\"", heard, news);
    }
}

static void assert_move(Game *game, Side key, const char *news) {
    press(game, key, false);
    assert_starts(hear(game), news);
}

#define QUEST "kind = quest\nname = Trial\n"

TEST(the_start_each_move_and_each_way_back_are_told_once) {
    Game *game = start(space_from_text(QUEST "length = 2\npar = 5\n[tiles]\n"
                                             "@*cb.o\nx_...d\n..g..."));
    assert_starts(hear(game),
                  "Trial. Eat all the food, and then reach the cone. The board is 6 "
                  "wide and 3 high. Surface: Plane. At column 1, row 1. Up: closed "
                  "edge. Right: food. Down: wall. Left: closed edge. Right leads to "
                  "the next column, and Down to the next row. Move with ↑, →, ↓ and ←.");
    assert_string_equal(hear(game), "");
    assert_move(game, SIDE_SOUTH, "Blocked. A wall is in the way. At column 1, row 1.");
    assert_move(game, SIDE_SOUTH, "Blocked. A wall is in the way.");
    assert_move(game, SIDE_EAST,
                "Ate the last food. At column 2, row 1. Up: closed edge. Right: "
                "checkpoint. Down: gap. Left: your body.\n");
    assert_move(game, SIDE_EAST, "Reached a checkpoint. At column 3, row 1.");
    assert_move(game, SIDE_EAST, "Pushed a box to column 5, row 1. At");
    assert_move(game, SIDE_EAST,
                "Pushed a box to column 6, row 1. It is on a target. The doors "
                "opened. At column 5, row 1. Up: closed edge. Right: stuck box.");
    quest_rewind(&game->quest, &game->world, REWIND_ONE_MOVE);
    assert_starts(hear(game), "Undid 1 move. Surface: Plane. At column 4, row 1.");
    quest_rewind(&game->quest, &game->world, REWIND_TO_CHECKPOINT);
    assert_starts(hear(game), "Back at the checkpoint. Surface: Plane. At column 3, row 1.");
    quest_rewind(&game->quest, &game->world, REWIND_TO_START);
    assert_starts(hear(game), "Back at the start. Surface: Plane. At column 1, row 1.");
    press(game, SIDE_EAST, false);
    assert_move(game, SIDE_EAST, "Ate the last food. Reached a checkpoint. At column 3, row 1.");
    assert_move(game, SIDE_SOUTH,
                "Moved. At column 3, row 2. Up: your body. Right: floor. Down: "
                "cone. Left: gap.\n");
    assert_move(game, SIDE_SOUTH, "Solved in 4 moves! Par is 5. Press Enter to go on.\n");
    assert_string_equal(hear(game), "");
    finish(game);
}

TEST(a_mirror_turns_the_keys_and_a_cut_is_told_before_and_after) {
    Game *game = start(space_from_text(QUEST "topology = klein\nlength = 3\ncutting = yes\n"
                                             "[tiles]\n@.<g\n....\n..F."));
    assert_non_null(
        strstr(hear(game), "Left: floor, over a seam to column 4, row 3, mirrors you."));
    press(game, SIDE_WEST, false);
    assert_string_equal(hear(game),
                        "Crossed a seam. Now mirrored. You can eat L, but not R. At column 4, row "
                        "3. Up: cone, over a seam to column 4, row 1. Right: your body. Down: "
                        "floor. Left: Plane trigger, cuts off 1 segment. Right leads to the next "
                        "column, and Up to the next row.\n");
    assert_move(game, SIDE_WEST,
                "Folded. The surface is now: Plane. The fold cut off 1 segment, "
                "and left food. At column 3, row 3.");
    finish(game);
}

TEST(only_the_part_of_a_large_board_that_is_round_the_head_is_read) {
    Bytes text = {0};
    bytes_print(&text, QUEST "[tiles]\n");
    for (int y = 0; y < 100; y++) {
        bytes_print(&text, "x%s\n", y == 0 ? "g." : y == 90 ? "@." : "..");
    }
    Game *game = start(space_from_text(as_text(&text)));
    const char *board = hear_board(game);
    assert_starts(board, "Only columns 1 to 3 and rows 37 to 100 are described.\n");
    assert_non_null(strstr(board, "Walls in row 37: 1.\n"));
    assert_null(strstr(board, "Walls in row 36"));
    bytes_free(&text);
    finish(game);
}

// The rest is a listener, who is given only the words, and writes a map from them.

static const char *const SURFACES[] = {"Plane", "Sphere", "Torus", "Klein bottle",
                                       "Projective plane"};

// Reads the next number, and moves past it.
static int next_number(const char **words) {
    char *end;
    int number = (int)strtol(*words + strcspn(*words, "0123456789"), &end, 10);
    *words = end;
    return number;
}

static const char *after(const char *words, const char *start) {
    const char *found = strstr(words, start);
    assert_non_null(found);
    return found + strlen(start);
}

static void note_places(Map *map, const char *words, const char *title, Tile tile) {
    const char *list = strstr(words, title);
    while (list && *list != '.') {
        int x = next_number(&list) - 1;
        uint8_t *place = &map->tiles[map_cell(map, x, next_number(&list) - 1)];
        *place = (uint8_t)(*place == TILE_SPAWN ? TILE_SPAWN_ON_TARGET : tile);
    }
}

static void note_row(Map *map, const char *words, const char *kind, int y, Tile tile) {
    Text title = text_of("%s in row %d:", kind, y + 1);
    const char *list = strstr(words, title.text) ? after(words, title.text) : ".";
    while (*list != '.') {
        int first = next_number(&list);
        int last = *list == ' ' ? next_number(&list) : first;
        memset(&map->tiles[map_cell(map, first - 1, y)], tile, (size_t)last - (size_t)first + 1);
    }
}

static PortalEnd next_portal_end(const char **words) {
    static const char FIRST_LETTERS[] = "trbl";
    *words = after(*words, " the ");
    PortalEnd end = {.side = (Side)(strchr(FIRST_LETTERS, **words) - FIRST_LETTERS)};
    end.x = next_number(words) - 1;
    end.y = next_number(words) - 1;
    return end;
}

static void note_portals(Map *map, const char *words) {
    map->portals = alloc_zeroed(MAP_MOST_PORTALS, sizeof(Portal));
    while ((words = strstr(words, "A portal joins"))) {
        Portal *portal = &map->portals[map->portal_count++];
        portal->width = 1;
        portal->ends[0] = next_portal_end(&words);
        portal->ends[1] = next_portal_end(&words);
        portal->mirror = words == strstr(words, ". It mirrors you.");
    }
}

static Space *imagine(const char *words) {
    Map map = {.kind = MAP_QUEST,
               .pull = strstr(words, "Your tail can pull") != NULL,
               .cutting = strstr(words, "A fold cuts") != NULL};
    const char *size = after(words, "The board is");
    map.width = next_number(&size);
    map.height = next_number(&size);
    map.tiles = alloc_zeroed((size_t)map_cell_count(&map), 1);
    for (const char *snake = words; (snake = strstr(snake, "of length"));) {
        map.start_length = next_number(&snake);
        int x = next_number(&snake) - 1;
        map.tiles[map_cell(&map, x, next_number(&snake) - 1)] = TILE_SPAWN;
    }
    note_places(&map, words, "\nCone:", TILE_GOAL);
    note_places(&map, words, "\nFood:", TILE_FOOD);
    note_places(&map, words, "\nL food:", TILE_LEFT_FOOD);
    note_places(&map, words, "\nR food:", TILE_RIGHT_FOOD);
    note_places(&map, words, "\nBoxes:", TILE_BOX);
    note_places(&map, words, "\nEmpty targets:", TILE_TARGET);
    note_places(&map, words, "\nBoxes on targets:", TILE_BOX_ON_TARGET);
    note_places(&map, words, "\nDoors:", TILE_DOOR);
    note_places(&map, words, "\nCheckpoints:", TILE_CHECKPOINT);
    for (int i = 0; i < TOPOLOGY_COUNT; i++) {
        note_places(&map, words, text_of("\n%s triggers:", SURFACES[i]).text,
                    (Tile)(TILE_FIRST_TRIGGER + i));
        if (strstr(words, text_of("Surface: %s.", SURFACES[i]).text)) {
            map.topology = (Topology)i;
        }
    }
    for (int y = 0; y < map.height; y++) {
        note_row(&map, words, "Walls", y, TILE_WALL);
        note_row(&map, words, "Gaps", y, TILE_GAP);
    }
    note_portals(&map, words);
    return space_create(&map);
}

// Notes which key goes each way on the map, if the words say.
static void note_bearings(Side keys[SIDE_COUNT], const char *words) {
    for (int key = 0; key < SIDE_COUNT; key++) {
        if (strstr(words, text_of("%s leads to the next column", direction_words(key)).text)) {
            keys[SIDE_EAST] = key;
            keys[SIDE_WEST] = side_opposite(key);
        }
        if (strstr(words, text_of("%s to the next row", direction_words(key)).text)) {
            keys[SIDE_SOUTH] = key;
            keys[SIDE_NORTH] = side_opposite(key);
        }
    }
}

TEST(stock_quests_are_won_in_par_by_ear) {
    static const char *const IDS[] = {"first-steps", "first-fold",  "looking-glass", "first-bite",
                                      "tow-rope",    "doorway",     "snip",          "left-over",
                                      "wrong-hand",  "orange-peel", "crosscap",      "after-you"};
    for (int i = 0; i < COUNT_OF(IDS); i++) {
        Game *game = start(stock_space(IDS[i]));
        Space *imagined = imagine(hear_board(game));
        MoveList plan = solve_fully(imagined).moves;
        Side keys[SIDE_COUNT] = {0};
        for (int move = 0; move < plan.count; move++) {
            game->snake = plan.items[move].snake;
            note_bearings(keys, hear(game));
            press(game, keys[plan.items[move].side], plan.items[move].grab);
        }
        assert_starts(hear(game), text_of("Solved in %d moves!", game->space->map.par).text);
        free(plan.items);
        space_destroy(imagined);
        finish(game);
    }
}

static void assert_same_board(const Space *real, const Space *imagined) {
    const Map *map = &real->map;
    assert_int_equal(map_cell_count(&imagined->map), map_cell_count(map));
    assert_int_equal(imagined->map.topology, map->topology);
    assert_int_equal(imagined->map.start_length, map->start_length);
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        Tile tile = map->tiles[cell];
        assert_int_equal(imagined->map.tiles[cell], tile == TILE_GLASS ? TILE_WALL : tile);
        for (int side = 0; side < SIDE_COUNT; side++) {
            Link link = space_link(real, map->topology, cell, side);
            Link heard = space_link(imagined, map->topology, cell, side);
            assert_true(link.cell == heard.cell && link.entry == heard.entry &&
                        link.mirrored == heard.mirrored);
        }
    }
}

TEST(the_words_for_each_stock_quest_leave_out_no_tile_and_no_link) {
    Campaign campaign;
    assert_true(campaign_load(&campaign, &(Error){0}));
    for (int i = 0; i < campaign.count; i++) {
        Game *game = start(stock_space(campaign.entries[i].id));
        Space *imagined = imagine(hear_board(game));
        assert_same_board(game->space, imagined);
        space_destroy(imagined);
        finish(game);
    }
}

RUN_TESTS(cmocka_unit_test(the_start_each_move_and_each_way_back_are_told_once),
          cmocka_unit_test(a_mirror_turns_the_keys_and_a_cut_is_told_before_and_after),
          cmocka_unit_test(only_the_part_of_a_large_board_that_is_round_the_head_is_read),
          cmocka_unit_test(stock_quests_are_won_in_par_by_ear),
          cmocka_unit_test(the_words_for_each_stock_quest_leave_out_no_tile_and_no_link))
