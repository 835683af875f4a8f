// Which wall a newcomer is told is harmless.
#include "scene/nearby_wall.h"
#include "support/fixtures.h"

// Stays at one address. The only wall is at 20,20.
typedef struct {
    Space *space;
    World world;
    Surroundings surroundings;
    NearbyWall wall;
} Place;

static void add_wall(Place *place, int x, int y) {
    place->space->map.tiles[map_cell(&place->space->map, x, y)] = TILE_WALL;
}

static void place_init(Place *place, const char *settings) {
    *place = (Place){.space = open_space(TOPOLOGY_PLANE, 40, 40, settings)};
    place->world.space = place->space;
    add_wall(place, 20, 20);
}

static void place_free(Place *place) {
    surroundings_free(&place->surroundings);
    space_destroy(place->space);
}

// The head is in the wall's column.
static float strength_after(Place *place, int row, Side heading, float seconds) {
    SnakePose pose = {.head_segment = {.cell = map_cell(&place->space->map, 20, row),
                                       .left_by = (uint8_t)heading},
                      .up = SIDE_EAST};
    surroundings_update(&place->surroundings, place->space, TOPOLOGY_PLANE, &pose);
    nearby_wall_update(&place->wall, &place->world, &place->surroundings, seconds);
    return place->wall.strength;
}

TEST(a_wall_is_chosen_only_if_it_is_near_and_not_behind) {
    Place place;
    place_init(&place, "");
    assert_near(strength_after(&place, 30, SIDE_NORTH, 1), 0, 0);
    assert_near(strength_after(&place, 23, SIDE_SOUTH, 1), 0, 0);
    assert_near(strength_after(&place, 23, SIDE_NORTH, 1), 1, 0);
    assert_int_equal(place.wall.cell, map_cell(&place.space->map, 20, 21));
    assert_int_equal(place.wall.side, SIDE_NORTH);
    place_free(&place);
}

TEST(a_wall_is_kept_long_enough_that_the_advice_cannot_flash) {
    Place place;
    place_init(&place, "");
    assert_near(strength_after(&place, 23, SIDE_NORTH, 0.2f), 1, 0);
    assert_near(strength_after(&place, 30, SIDE_SOUTH, 0.2f), 1, 0);
    strength_after(&place, 30, SIDE_SOUTH, 0.3f);
    assert_near(strength_after(&place, 30, SIDE_SOUTH, 0.2f), 0, 0);
    place_free(&place);
}

TEST(a_deadly_wall_is_never_called_safe) {
    Place place;
    place_init(&place, "edges = deadly\n");
    assert_near(strength_after(&place, 23, SIDE_NORTH, 1), 0, 0);
    place_free(&place);
}

TEST(no_wall_is_called_safe_at_a_dead_end_or_while_the_arena_closes_in) {
    Place place;
    place_init(&place, "");
    uint8_t stages[1] = {0};
    place.world.zone.stages = stages;
    assert_near(strength_after(&place, 23, SIDE_NORTH, 1), 0, 0);
    place_free(&place);

    place_init(&place, "");
    add_wall(&place, 19, 21);
    add_wall(&place, 21, 21);
    strength_after(&place, 21, SIDE_NORTH, 1);
    assert_int_not_equal(place.wall.cell, map_cell(&place.space->map, 20, 21));
    place_free(&place);
}

RUN_TESTS(cmocka_unit_test(no_wall_is_called_safe_at_a_dead_end_or_while_the_arena_closes_in),
          cmocka_unit_test(a_wall_is_chosen_only_if_it_is_near_and_not_behind),
          cmocka_unit_test(a_wall_is_kept_long_enough_that_the_advice_cannot_flash),
          cmocka_unit_test(a_deadly_wall_is_never_called_safe))
