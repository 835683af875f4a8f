// Where nearby cells seem to be from a head.
#include "scene/surroundings.h"
#include "support/fixtures.h"

// Stays at one address.
typedef struct {
    Space *space;
    Surroundings surroundings;
} Place;

static void look_from(Place *place, Topology topology, int x, int y, Side up, bool mirrored) {
    SnakePose pose = {.head_segment = {map_cell(&place->space->map, x, y), .mirrored = mirrored},
                      .up = up};
    surroundings_update(&place->surroundings, place->space, topology, &pose);
}

static const Bearing *find(const Place *place, int x, int y) {
    return surroundings_find(&place->surroundings, map_cell(&place->space->map, x, y));
}

static void assert_bearing(const Bearing *bearing, int steps, int right, int up) {
    if (!bearing) {
        fail_msg("the cell was not found");
        return;
    }
    assert_int_equal(bearing->steps, steps);
    assert_near(bearing->offset.x, right, 0);
    assert_near(bearing->offset.y, up, 0);
}

static void place_free(Place *place) {
    surroundings_free(&place->surroundings);
    space_destroy(place->space);
}

TEST(offsets_follow_the_camera_and_end_at_the_limit) {
    Place place = {open_space(TOPOLOGY_PLANE, 80, 40, "")};
    assert_null(find(&place, 10, 20));
    look_from(&place, TOPOLOGY_PLANE, 10, 20, SIDE_NORTH, false);
    assert_bearing(find(&place, 13, 18), 5, 3, 2);
    assert_non_null(find(&place, 10 + SURROUNDINGS_STEPS, 20));
    assert_null(find(&place, 11 + SURROUNDINGS_STEPS, 20));
    look_from(&place, TOPOLOGY_PLANE, 10, 20, SIDE_EAST, false);
    assert_bearing(find(&place, 13, 18), 5, -2, 3);
    look_from(&place, TOPOLOGY_PLANE, 10, 20, SIDE_EAST, true);
    assert_bearing(find(&place, 13, 18), 5, 2, 3);
    place_free(&place);
}

TEST(a_fold_changes_what_is_near) {
    Place place = {open_space(TOPOLOGY_PLANE, 80, 40, "")};
    look_from(&place, TOPOLOGY_PLANE, 1, 5, SIDE_NORTH, false);
    assert_null(find(&place, 78, 4));
    look_from(&place, TOPOLOGY_TORUS, 1, 5, SIDE_NORTH, false);
    assert_bearing(find(&place, 78, 4), 4, -3, 1);
    // Over this seam, north and south change places.
    look_from(&place, TOPOLOGY_KLEIN, 1, 5, SIDE_NORTH, false);
    assert_bearing(find(&place, 78, 35), 4, -3, 1);
    place_free(&place);
}

TEST(a_wall_lengthens_the_way_and_a_portal_shortens_it) {
    Place place = {space_from_text("portal = 0,2 W  11,0 E\n[tiles]\n"
                                   ".x..........\n"
                                   ".x..........\n"
                                   "............\n")};
    look_from(&place, TOPOLOGY_PLANE, 0, 0, SIDE_NORTH, false);
    assert_null(find(&place, 1, 0));
    assert_bearing(find(&place, 2, 0), 6, 2, 0);
    assert_bearing(find(&place, 11, 0), 3, -1, -2);
    place_free(&place);
}

RUN_TESTS(cmocka_unit_test(offsets_follow_the_camera_and_end_at_the_limit),
          cmocka_unit_test(a_fold_changes_what_is_near),
          cmocka_unit_test(a_wall_lengthens_the_way_and_a_portal_shortens_it))
