// How long a newcomer is told that walls are safe.
#include "app_support/menu_fixture.h"

#include "screens/match_view.h"

// Stays at one address. The player's snake stands beside the tile, with a second of advice left.
typedef struct {
    MenuFixture *fixture;
    Space *space;
    Match match;
    MatchView view;
    Target target;
} Game;

static void game_init(Game *game, Tile beside) {
    *game =
        (Game){.fixture = menu_fixture_create(), .space = open_space(TOPOLOGY_PLANE, 60, 60, "")};
    Map *map = &game->space->map;
    map->tiles[map_cell(map, 33, 30)] = (uint8_t)beside;
    match_init(&game->match, game->space, 1);
    match_apply_event(&game->match, &(Event){EVENT_ROUND_START, 0, .ticks = 1000});
    add_snake(&game->match, 0, map_cell(map, 30, 30), SIDE_NORTH);
    game->fixture->context.wall_advice_seconds = 1;
    game->view = match_view_of(&game->fixture->context);
    match_view_show(&game->view, &game->match, 1, 1);
    game->target = target_deep(480, 270, 1);
}

// Returns for how many of the seconds the advice was on the screen.
static double show_for(Game *game, int seconds, float pace) {
    enum { RATE = 8 };
    int shown = 0;
    for (int frame = 0; frame < seconds * RATE; frame++) {
        SceneMoment moment = {.seconds = 1.0f / RATE, .pace = pace};
        assert_true(match_view_draw(&game->view, &moment, &(HudOptions){0}, &game->target));
        match_view_finish(&game->view);
        if (callouts_drew_wall(&game->view.hud.callouts, game->view.scene)) {
            shown++;
        }
    }
    return (double)shown / RATE;
}

static void game_free(Game *game) {
    target_free(&game->target);
    match_view_free(&game->view);
    match_free(&game->match);
    space_destroy(game->space);
    menu_fixture_destroy(game->fixture);
}

TEST(the_advice_lasts_through_a_pause_and_ends_after_its_time_in_play) {
    Game game;
    game_init(&game, TILE_WALL);
    assert_at_most(2, show_for(&game, 3, 0));
    double in_play = show_for(&game, 3, 1);
    assert_at_most(1, in_play);
    assert_at_most(in_play, 1.5);
    game_free(&game);
}

TEST(time_with_no_wall_near_does_not_count) {
    Game game;
    game_init(&game, TILE_FLOOR);
    show_for(&game, 2, 1);
    assert_float_equal(game.fixture->context.wall_advice_seconds, 1, 0);
    game_free(&game);
}

RUN_TESTS(TEST_AT_HOME(the_advice_lasts_through_a_pause_and_ends_after_its_time_in_play),
          TEST_AT_HOME(time_with_no_wall_near_does_not_count))
