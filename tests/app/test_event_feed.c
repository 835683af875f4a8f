// What the player is told of deaths, captures, cuts and heats.

#include "scene_support/scene_fixture.h"
#include "ui/event_feed.h"

enum { ADA, BO };

// Ada is the player. Each test writes what the last tick did into the world.
typedef struct {
    Space *space;
    Match match;
    Scene *scene;
    EventFeed feed;
} Game;

static void start(Game *game, Mode mode) {
    game->space = open_space(TOPOLOGY_PLANE, 20, 20, "");
    Match *match = &game->match;
    match_init(match, game->space, 2);
    match_set_mode(match, mode, (MatchOptions){0});
    add_snake(match, ADA, 105, SIDE_NORTH);
    add_snake(match, BO, 315, SIDE_NORTH);
    strcpy(match->players[ADA].profile.name, "Ada");
    strcpy(match->players[BO].profile.name, "Bo");
    game->scene = scene_create(match);
    game->scene->followed = ADA;
    game->scene->follows_own = true;
    event_feed_start(&game->feed, game->scene);
}

static void finish(Game *game) {
    scene_destroy(game->scene);
    match_free(&game->match);
    space_destroy(game->space);
}

static void note_death(Game *game, int snake, Death death, int killer) {
    World *world = &game->match.world;
    world->steps[0] = (Step){.snake = snake, .death = death, .killer = killer};
    world->step_count = 1;
    event_feed_note_tick(&game->feed, game->scene);
}

TEST(each_death_is_told_with_its_cause) {
    static const struct {
        Death death;
        int killer;
        const char *title;
        const char *line;
    } DEATHS[] = {{DEATH_SELF, SNAKE_NONE, "You bit your own tail", "Ada got tangled"},
                  {DEATH_HEAD, BO, "You met Bo head-on", "Bo caught Ada"},
                  {DEATH_HEAD, SNAKE_NONE, "You met another snake head-on", "Ada crashed"},
                  {DEATH_BODY, BO, "You ran into Bo", "Bo caught Ada"}};
    Game game;
    start(&game, MODE_ARENA);
    for (int i = 0; i < COUNT_OF(DEATHS); i++) {
        note_death(&game, ADA, DEATHS[i].death, DEATHS[i].killer);
        assert_string_equal(game.feed.death.title, DEATHS[i].title);
        assert_string_equal(game.feed.feed[0].title, DEATHS[i].line);
    }
    note_death(&game, BO, DEATH_BODY, ADA);
    assert_string_equal(game.feed.banner.title, "You caught Bo  +10");
    world_start_shrinking(&game.match.world, (ShrinkingZone){.centre = 210, .ticks = 100});
    note_death(&game, ADA, DEATH_WALL, SNAKE_NONE);
    assert_string_equal(game.feed.banner.title, "The arena is closing in");
    assert_string_equal(game.feed.death.title, "The arena closed in on you");
    finish(&game);
}

TEST(the_last_snake_alive_takes_the_heat) {
    Game game;
    start(&game, MODE_TRAILS);
    world_remove_snake(&game.match.world, BO);
    note_death(&game, BO, DEATH_WALL, SNAKE_NONE);
    assert_string_equal(game.feed.banner.title, "You take the heat");
    game.scene->follows_own = false;
    note_death(&game, BO, DEATH_WALL, SNAKE_NONE);
    assert_string_equal(game.feed.banner.title, "Ada takes the heat");
    finish(&game);
}

static void note_capture(Game *game, Capture capture) {
    Land *land = game->match.world.land;
    land->captures[0] = capture;
    land->capture_count = 1;
    event_feed_note_tick(&game->feed, game->scene);
}

TEST(a_large_capture_is_told_and_so_is_a_loop_that_takes_nothing) {
    Game game;
    start(&game, MODE_TERRITORY);
    note_capture(&game, (Capture){CAPTURE_BY_LOOP, ADA, 29});
    assert_string_equal(game.feed.banner.title, "");
    note_capture(&game, (Capture){CAPTURE_BY_LOOP, ADA, 30});
    assert_string_equal(game.feed.banner.title, "You took 30 cells");
    note_capture(&game, (Capture){CAPTURE_BY_FOLD, ADA, 40});
    assert_non_null(strstr(game.feed.banner.title, "The fold gave you 40 cells"));
    note_capture(&game, (Capture){LOOP_NOT_SEPARATING, ADA, 0});
    assert_string_equal(game.feed.banner.title, "That loop cuts nothing off");
    note_capture(&game, (Capture){LOOP_BETWEEN_EQUALS, ADA, 0});
    assert_string_equal(game.feed.banner.title, "That loop makes two equal halves");
    note_capture(&game, (Capture){CAPTURE_BY_LOOP, BO, 80});
    assert_string_equal(game.feed.feed[0].title, "Bo took 80 cells");
    finish(&game);
}

TEST(whoever_folds_is_told_what_it_cut_off_others) {
    Game game;
    start(&game, MODE_ARENA);
    World *world = &game.match.world;
    world->fold_maker = ADA;
    world->cuts[0] = (Cut){.snake = ADA, .cells = 2};
    world->cuts[1] = (Cut){.snake = BO, .cells = 5};
    world->cut_count = 2;
    event_feed_note_tick(&game.feed, game.scene);
    assert_string_equal(game.feed.feed[1].title, "The fold cut 2 off you");
    assert_string_equal(game.feed.feed[0].title, "The fold cut 5 off Bo");
    assert_string_equal(game.feed.banner.title, "You cut 5 cells  +15");
    finish(&game);
}

RUN_TESTS(cmocka_unit_test(each_death_is_told_with_its_cause),
          cmocka_unit_test(the_last_snake_alive_takes_the_heat),
          cmocka_unit_test(a_large_capture_is_told_and_so_is_a_loop_that_takes_nothing),
          cmocka_unit_test(whoever_folds_is_told_what_it_cut_off_others))
