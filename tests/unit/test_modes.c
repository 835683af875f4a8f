// What a match adds to the rules of land and cuts: firing, points, fruit, trails and teams.
#include "rules/achievement_watch.h"
#include "rules/cutting.h"
#include "rules/referee.h"
#include "support/fixtures.h"

enum { SIDE = 20 };

typedef struct {
    Space *space;
    Match match;
} Game;

static void start(Game *game, Topology topology, Mode mode, MatchOptions options) {
    game->space = open_space(topology, SIDE, SIDE, "length = 12\n");
    match_init(&game->match, game->space, 4);
    match_set_mode(&game->match, mode, options);
}

static void finish(Game *game) {
    match_free(&game->match);
    space_destroy(game->space);
}

static void play(Game *game, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        match_play_tick(&game->match);
    }
}

static bool fire(Game *game, int seat) {
    return match_apply_event(&game->match, &(Event){EVENT_FIRE, seat});
}

TEST(only_a_held_fold_can_be_fired_and_not_soon_after_another) {
    Game game;
    start(&game, TOPOLOGY_TORUS, MODE_ARENA, (MatchOptions){.cutting = true});
    World *world = &game.match.world;
    add_snake(&game.match, 0, 0, SIDE_EAST);
    add_snake(&game.match, 1, 5 * SIDE, SIDE_EAST);
    assert_false(fire(&game, 0));
    game.space->map.tiles[1] = game.space->map.tiles[5 * SIDE + 1] =
        TILE_FIRST_TRIGGER + TOPOLOGY_KLEIN;
    play(&game, TICKS_PER_STEP);
    assert_int_equal(world->fold.to, TOPOLOGY_TORUS);
    assert_true(fire(&game, 0));
    assert_false(world->snakes[0].held.present);
    assert_int_equal(world->snakes[1].held.to, TOPOLOGY_TORUS);
    play(&game, FIRING_REST_TICKS - 1);
    assert_false(fire(&game, 1));
    play(&game, 1);
    assert_true(fire(&game, 1));
    assert_false(
        match_apply_event(&game.match, &(Event){EVENT_GIVE_FOLD, 0, .fold = TOPOLOGY_SPHERE}));
    finish(&game);
}

TEST(what_is_cut_off_a_rival_is_food_and_scores_for_whoever_fired) {
    for (int teams = 0; teams <= 2; teams += 2) {
        Game game;
        start(&game, TOPOLOGY_TORUS, MODE_ARENA, (MatchOptions){true, .teams = teams});
        World *world = &game.match.world;
        add_snake(&game.match, 0, 10 * SIDE, SIDE_EAST);
        add_snake(&game.match, 1, 2 * SIDE + 12, SIDE_EAST);
        world->teams[0] = world->teams[1] = teams > 0;
        world->snakes[0].held = (HeldFold){true, TOPOLOGY_PLANE};
        assert_true(fire(&game, 0));
        // By then the rival has five cells past the seam, and seven behind it.
        play(&game, FOLD_TICKS + 2);
        assert_int_equal(snake_length(&world->snakes[0]), 12);
        assert_int_equal(snake_length(&world->snakes[1]), 5);
        assert_int_equal(world->food_count, 7);
        assert_int_equal(game.match.players[0].tally.score, teams ? 0 : 7 * POINTS_PER_CUT_CELL);
        finish(&game);
    }
}

TEST(fruit_feeds_only_a_snake_of_its_hand) {
    Game game;
    start(&game, TOPOLOGY_KLEIN, MODE_ARENA, (MatchOptions){.handed_fruit = true});
    World *world = &game.match.world;
    add_snake(&game.match, 0, SIDE - 3, SIDE_EAST);
    Cell mirrored_row = (SIDE - 1) * SIDE;
    world_add_item(world, SIDE - 2, ITEM_LEFT_FRUIT);
    world_add_item(world, SIDE - 1, ITEM_RIGHT_FRUIT);
    world_add_item(world, mirrored_row, ITEM_RIGHT_FRUIT);
    world_add_item(world, mirrored_row + 1, ITEM_LEFT_FRUIT);
    play(&game, 4 * TICKS_PER_STEP);
    assert_int_equal(world->food_count, 2);
    assert_true(world_has_food(world, SIDE - 2) && world_has_food(world, mirrored_row));
    assert_int_equal(game.match.players[0].tally.score, 2 * BITES_PER_FRUIT * 2);
    finish(&game);
}

TEST(a_belt_takes_nothing_until_the_torus_is_folded_flat) {
    Game game;
    start(&game, TOPOLOGY_TORUS, MODE_TERRITORY, (MatchOptions){.cutting = true});
    World *world = &game.match.world;
    add_snake(&game.match, 0, 5 * SIDE, SIDE_EAST);
    play(&game, (SIDE - 1) * TICKS_PER_STEP);
    assert_int_equal(world->land->capture_count, 1);
    assert_int_equal(world->land->captures[0].kind, LOOP_NOT_SEPARATING);
    assert_int_equal(world->land->holdings[0].count, SIDE);
    world->snakes[0].held = (HeldFold){true, TOPOLOGY_PLANE};
    assert_true(fire(&game, 0));
    play(&game, FOLD_TICKS + 1);
    int before = game.match.players[0].tally.score;
    play(&game, 1);
    assert_int_equal(world->land->holdings[0].count, 6 * SIDE);
    assert_int_equal(game.match.players[0].tally.score - before,
                     5 * SIDE + 6 * SIDE / CELLS_PER_LAND_POINT);
    assert_int_equal(achievements_of_capture(world, &world->land->captures[0]),
                     1 << ACHIEVEMENT_FOLD_CLAIM);
    finish(&game);
}

// Nobody steers, so on a torus each snake meets a trail within one lap.
TEST(trails_never_move_and_the_round_ends_when_someone_has_the_points) {
    Space *space = open_space(TOPOLOGY_TORUS, 40, 30, "");
    Referee referee;
    referee_init(&referee, space, 3, 3600 * TICKS_PER_SECOND, 1);
    match_set_mode(&referee.match, MODE_TRAILS, TRAILS_RULES.options);
    const Match *match = &referee.match;
    for (int seat = 0; seat < 3; seat++) {
        referee_join(&referee, &(Profile){.bot = true}, (Tally){0});
    }
    Frame frame = {0};
    do {
        referee_tick(&referee, &frame);
        assert_int_equal(match->world.food_count, 0);
        for (int i = 0; i < match->world.step_count; i++) {
            const Snake *snake = &match->world.snakes[match->world.steps[i].snake];
            assert_true(!snake->alive || (snake_tail_number(snake) == 0 && snake->held.present));
        }
        assert_at_most(match->world.tick, 600 * TICKS_PER_SECOND);
    } while (match->playing);
    int order[3];
    match_standings(match, order);
    assert_in_range(match->players[order[0]].tally.score, 8, 10);
    assert_true(match->players[order[0]].tally.score > match->players[order[1]].tally.score);
    frame_free(&frame);
    referee_free(&referee);
    space_destroy(space);
}

static int team_size(const Match *match, int team) {
    int size = 0;
    for (int seat = 0; seat < match->world.snake_capacity; seat++) {
        if (match->world.teams[seat] == team) {
            size++;
        }
    }
    return size;
}

TEST(teams_are_evened_between_rounds_and_not_during_one) {
    Space *space = stock_space("torus");
    Referee referee;
    referee_init(&referee, space, 8, 2 * TICKS_PER_SECOND, 1);
    match_set_mode(&referee.match, MODE_ARENA, (MatchOptions){.teams = 2});
    const Match *match = &referee.match;
    for (int seat = 0; seat < 8; seat++) {
        referee_join(&referee, &(Profile){0}, (Tally){0});
    }
    Frame frame = {0};
    referee_tick(&referee, &frame);
    assert_int_equal(team_size(match, 1), 4);
    for (int seat = 0; seat < 8; seat++) {
        if (match->world.teams[seat] == 1) {
            match_add_score(&referee.match, seat, 100);
            referee_leave(&referee, seat);
        }
    }
    assert_int_equal(match->team_scores[1], 400);
    while (match->round == 1) {
        assert_int_equal(team_size(match, 2), 4);
        referee_tick(&referee, &frame);
    }
    assert_int_equal(team_size(match, 1), 2);
    assert_int_equal(team_size(match, 2), 2);
    frame_free(&frame);
    referee_free(&referee);
    space_destroy(space);
}

RUN_TESTS(cmocka_unit_test(only_a_held_fold_can_be_fired_and_not_soon_after_another),
          cmocka_unit_test(what_is_cut_off_a_rival_is_food_and_scores_for_whoever_fired),
          cmocka_unit_test(fruit_feeds_only_a_snake_of_its_hand),
          cmocka_unit_test(a_belt_takes_nothing_until_the_torus_is_folded_flat),
          cmocka_unit_test(trails_never_move_and_the_round_ends_when_someone_has_the_points),
          cmocka_unit_test(teams_are_evened_between_rounds_and_not_during_one))
