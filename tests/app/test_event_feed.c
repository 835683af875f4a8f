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
    game->feed = (EventFeed){0};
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

// Returns what is shown after the tick, and forgets it.
static Text note_tick(Game *game) {
    event_feed_note_tick(&game->feed, game->scene);
    Caption shown = captions_advance(&game->feed.captions, &(Caption){0}, 0);
    captions_forget_play(&game->feed.captions);
    return shown.text;
}

static Text note_death(Game *game, int snake, Death death, int killer) {
    World *world = &game->match.world;
    world->steps[0] = (Step){.snake = snake, .death = death, .killer = killer};
    world->step_count = 1;
    return note_tick(game);
}

TEST(each_death_is_told_with_its_cause) {
    static const struct {
        Death death;
        int killer;
        const char *to_player;
        const char *to_watcher;
    } DEATHS[] = {
        {DEATH_SELF, SNAKE_NONE, "You bit your own tail", "Ada crashed"},
        {DEATH_HEAD, BO, "You met Bo head-on, where only the longer snake lives", "Bo caught Ada"},
        {DEATH_HEAD, SNAKE_NONE, "You met another snake head-on", "Ada crashed"},
        {DEATH_BODY, BO, "You ran into Bo", "Bo caught Ada"}};
    Game game;
    start(&game, MODE_ARENA);
    for (int i = 0; i < COUNT_OF(DEATHS); i++) {
        game.scene->follows_own = false;
        assert_string_equal(note_death(&game, ADA, DEATHS[i].death, DEATHS[i].killer).text,
                            DEATHS[i].to_watcher);
        game.scene->follows_own = true;
        assert_string_equal(note_death(&game, ADA, DEATHS[i].death, DEATHS[i].killer).text,
                            DEATHS[i].to_player);
    }
    assert_string_equal(note_death(&game, BO, DEATH_BODY, ADA).text, "You caught Bo  +10");
    assert_string_equal(note_death(&game, BO, DEATH_SELF, SNAKE_NONE).text, "");
    world_start_shrinking(&game.match.world, (ShrinkingZone){.centre = 210, .ticks = 100});
    assert_non_null(strstr(note_tick(&game).text, "The arena is closing in"));
    assert_string_equal(note_death(&game, ADA, DEATH_WALL, SNAKE_NONE).text,
                        "The arena closed in on you");
    finish(&game);
}

TEST(the_last_snake_alive_takes_the_heat) {
    Game game;
    start(&game, MODE_TRAILS);
    world_remove_snake(&game.match.world, BO);
    assert_string_equal(note_death(&game, BO, DEATH_WALL, SNAKE_NONE).text, "You take the heat");
    game.scene->follows_own = false;
    assert_string_equal(note_death(&game, BO, DEATH_WALL, SNAKE_NONE).text, "Ada takes the heat");
    finish(&game);
}

static Text note_capture(Game *game, Capture capture) {
    Land *land = game->match.world.land;
    land->captures[0] = capture;
    land->capture_count = 1;
    return note_tick(game);
}

TEST(a_capture_gets_a_mark_and_a_loop_that_takes_nothing_gets_words) {
    Game game;
    start(&game, MODE_TERRITORY);
    assert_string_equal(note_capture(&game, (Capture){CAPTURE_BY_LOOP, BO, 80}).text, "");
    assert_int_equal(game.feed.gain.kind, GAIN_NONE);
    assert_string_equal(note_capture(&game, (Capture){CAPTURE_BY_LOOP, ADA, 30}).text, "");
    note_capture(&game, (Capture){CAPTURE_BY_FOLD, ADA, 40});
    assert_int_equal(game.feed.gain.kind, GAIN_CAPTURE);
    assert_int_equal(game.feed.gain.cells, 70);
    gain_advance(&game.feed.gain, 3);
    note_capture(&game, (Capture){CAPTURE_BY_LOOP, ADA, 4});
    assert_int_equal(game.feed.gain.cells, 4);
    assert_non_null(strstr(note_capture(&game, (Capture){LOOP_NOT_SEPARATING, ADA, 0}).text,
                           "round the world"));
    assert_non_null(strstr(note_capture(&game, (Capture){LOOP_BETWEEN_EQUALS, ADA, 0}).text,
                           "halves are equal"));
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
    assert_string_equal(note_tick(&game).text, "The fold cut 2 off your tail");
    assert_int_equal(game.feed.gain.kind, GAIN_CUT);
    assert_int_equal(game.feed.gain.cells, 5);
    finish(&game);
}

RUN_TESTS(cmocka_unit_test(each_death_is_told_with_its_cause),
          cmocka_unit_test(the_last_snake_alive_takes_the_heat),
          cmocka_unit_test(a_capture_gets_a_mark_and_a_loop_that_takes_nothing_gets_words),
          cmocka_unit_test(whoever_folds_is_told_what_it_cut_off_others))
