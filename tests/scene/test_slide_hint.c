// The arrow that shows where a wall is about to turn the player.
#include "scene_support/scene_fixture.h"

// The snake starts at 2,10 and heads east. The tile is at `x` on its row.
static void start_towards(SceneFixture *fixture, Tile tile, int x, const char *settings,
                          bool mirrored) {
    scene_fixture_init(fixture, open_space(TOPOLOGY_PLANE, 20, 20, settings));
    fixture->space->map.tiles[map_cell(&fixture->space->map, x, 10)] = (uint8_t)tile;
    scene_fixture_place(fixture, 2, 10, SIDE_EAST, mirrored);
    scene_fixture_settle(fixture);
}

static int arrows_in(const Scene *scene) {
    int count = 0;
    for (int i = 0; i < scene->things.all.count; i++) {
        if (scene->things.all.items[i].kind == THING_SLIDE_ARROW) {
            count++;
        }
    }
    return count;
}

TEST(the_snake_goes_where_the_arrow_pointed_and_the_arrow_then_fades) {
    static const Tile TILES[] = {TILE_WALL, TILE_GLASS, TILE_GAP};
    for (int i = 0; i < 4 * COUNT_OF(TILES); i++) {
        SceneFixture fixture;
        start_towards(&fixture, TILES[i / 4], 7, "", i & 1);
        Snake *snake = &fixture.match.world.snakes[0];
        snake->slide_side = i & 2 ? TURN_LEFT : TURN_RIGHT;
        scene_fixture_settle(&fixture);
        assert_int_equal(arrows_in(fixture.scene), 1);
        Segment corner = fixture.scene->slide_hint.corner;
        assert_int_equal(corner.cell, map_cell(&fixture.space->map, 6, 10));

        while (snake_neck(snake) != corner.cell) {
            scene_fixture_advance(&fixture, 1.0f / TICKS_PER_SECOND);
        }
        assert_int_equal(snake_head(snake).left_by, corner.left_by);
        assert_int_equal(arrows_in(fixture.scene), 0);
        scene_fixture_free(&fixture);
    }
}

TEST(there_is_no_arrow_at_a_wall_that_is_far_off_or_deadly) {
    SceneFixture fixture;
    start_towards(&fixture, TILE_WALL, 4 + SLIDE_HINT_STEPS, "", false);
    assert_int_equal(arrows_in(fixture.scene), 0);
    scene_fixture_advance(&fixture, (float)TICKS_PER_STEP / TICKS_PER_SECOND);
    assert_int_equal(arrows_in(fixture.scene), 1);
    scene_fixture_free(&fixture);

    start_towards(&fixture, TILE_WALL, 7, "edges = deadly\n", false);
    assert_int_equal(arrows_in(fixture.scene), 0);
    scene_fixture_free(&fixture);
}

TEST(a_rival_beside_the_corner_turns_the_arrow_and_one_in_the_way_removes_it) {
    Space *space = open_space(TOPOLOGY_PLANE, 20, 20, "");
    Match match;
    match_init(&match, space, 3);
    match_apply_event(&match, &(Event){EVENT_ROUND_START, 0, .ticks = 1000});
    add_snake(&match, 0, map_cell(&space->map, 15, 10), SIDE_EAST);
    Forecast path;
    forecast_start(&path, &match.world, 0);
    SlideHint hint = {0};
    slide_hint_update(&hint, &path, 1);
    assert_int_equal(hint.corner.left_by, SIDE_NORTH);

    add_snake(&match, 1, map_cell(&space->map, 19, 9), SIDE_NORTH);
    slide_hint_update(&hint, &path, 1);
    assert_int_equal(hint.corner.left_by, SIDE_SOUTH);
    assert_near(hint.strength, 1, 0);

    add_snake(&match, 2, map_cell(&space->map, 17, 10), SIDE_NORTH);
    slide_hint_update(&hint, &path, 1);
    assert_near(hint.strength, 0, 0);
    match_free(&match);
    space_destroy(space);
}

RUN_TESTS(cmocka_unit_test(the_snake_goes_where_the_arrow_pointed_and_the_arrow_then_fades),
          cmocka_unit_test(there_is_no_arrow_at_a_wall_that_is_far_off_or_deadly),
          cmocka_unit_test(a_rival_beside_the_corner_turns_the_arrow_and_one_in_the_way_removes_it))
