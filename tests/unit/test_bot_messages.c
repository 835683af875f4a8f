// What a bot is told of the rules that a plain match does not have.

#include "bot_io/bot_messages.h"
#include "rules/land.h"
#include "support/fixtures.h"

typedef struct {
    Space *space;
    Match match;
} Game;

static void start(Game *game, Mode mode, MatchOptions options) {
    game->space = open_space(TOPOLOGY_KLEIN, 20, 20, "");
    match_init(&game->match, game->space, 2);
    match_set_mode(&game->match, mode, options);
    add_snake(&game->match, 0, 210, SIDE_NORTH);
}

// This ends the game, and returns the step that its snake would have been sent.
static json_t *finish(Game *game) {
    Forecast forecast;
    forecast_start(&forecast, &game->match.world, 0);
    Bytes line = {0};
    bot_messages_add_step(&line, &game->match, &forecast, 100, 0);
    json_t *step = json_loadb((const char *)line.data, line.size, 0, NULL);
    assert_non_null(step);
    bytes_free(&line);
    match_free(&game->match);
    space_destroy(game->space);
    return step;
}

static void assert_field(const json_t *object, const char *name, const char *wanted) {
    char *text = json_dumps(json_object_get(object, name), JSON_COMPACT | JSON_ENCODE_ANY);
    assert_non_null(text);
    assert_string_equal(text, wanted);
    free(text);
}

TEST(fruit_is_listed_by_hand_and_is_food_only_for_that_hand) {
    Game game;
    start(&game, MODE_ARENA, (MatchOptions){.handed_fruit = true});
    world_add_item(&game.match.world, 1, ITEM_FOOD);
    world_add_item(&game.match.world, 2, ITEM_LEFT_FRUIT);
    world_add_item(&game.match.world, 3, ITEM_RIGHT_FRUIT);
    json_t *step = finish(&game);
    assert_field(step, "fruit", "{\"left\":[2],\"right\":[3]}");
    assert_field(step, "food", "[1,3]");
    json_decref(step);
}

TEST(a_snake_lists_only_the_land_that_it_still_has) {
    Game game;
    start(&game, MODE_TERRITORY, (MatchOptions){0});
    World *world = &game.match.world;
    land_clear_seat(world, 0);
    land_give(world, 399, 0);
    land_give(world, 5, 0);
    land_give(world, 6, 0);
    land_give(world, 6, 1);
    json_t *step = finish(&game);
    assert_field(json_object_get(step, "you"), "land", "[5,399]");
    json_decref(step);
}

TEST(with_cutting_a_bot_is_told_which_folds_it_can_pick_up) {
    Game game;
    start(&game, MODE_ARENA, (MatchOptions){.cutting = true});
    World *world = &game.match.world;
    world->rules.carries_folds = true;
    world->triggers_ready[TOPOLOGY_SPHERE] = world->tick + TRIGGER_REST_TICKS;
    world->triggers_ready[TOPOLOGY_PROJECTIVE] = world->tick + TRIGGER_REST_TICKS;
    json_t *step = finish(&game);
    assert_field(step, "folds_offered", "[\"plane\",\"torus\"]");
    assert_field(step, "can_fire", "false");
    json_decref(step);
}

TEST(a_bot_is_told_of_the_cells_that_close_within_a_second) {
    Game game;
    start(&game, MODE_SURVIVAL, (MatchOptions){0});
    World *world = &game.match.world;
    world_start_shrinking(world, (ShrinkingZone){.centre = 210,
                                                 .topology = TOPOLOGY_KLEIN,
                                                 .started = world->tick,
                                                 .ticks = 2 * TICKS_PER_SECOND});
    json_t *step = finish(&game);
    const json_t *closed = json_object_get(step, "closed");
    assert_in_range(json_array_size(closed), 100, 350);
    assert_int_equal(json_integer_value(json_array_get(closed, 0)), 0);
    json_decref(step);
}

RUN_TESTS(cmocka_unit_test(fruit_is_listed_by_hand_and_is_food_only_for_that_hand),
          cmocka_unit_test(a_snake_lists_only_the_land_that_it_still_has),
          cmocka_unit_test(with_cutting_a_bot_is_told_which_folds_it_can_pick_up),
          cmocka_unit_test(a_bot_is_told_of_the_cells_that_close_within_a_second))
