// The link table is the surface that it claims to be.
#include "support/fixtures.h"

TEST(every_link_leads_back) {
    Random random = {1};
    for (int round = 0; round < 300; round++) {
        Space *space = random_space(&random);
        for (int place = 0; place < map_cell_count(&space->map) * SIDE_COUNT; place++) {
            for (int topology = 0; topology < TOPOLOGY_COUNT; topology++) {
                Link link = space_link(space, topology, place / SIDE_COUNT, place % SIDE_COUNT);
                if (link.cell != CELL_NONE) {
                    Link back = space_link(space, topology, link.cell, link.entry);
                    assert_int_equal(back.cell * SIDE_COUNT + back.entry, place);
                    assert_int_equal(back.mirrored, link.mirrored);
                }
            }
        }
        space_destroy(space);
    }
}

static int root_of(int *parents, int item) {
    while (parents[item] != item) {
        item = parents[item] = parents[parents[item]];
    }
    return item;
}

// Makes `count` separate items, joins them as `join` says for each link, and counts the groups.
static int count_groups(const Space *space, int per_cell,
                        void (*join)(int *parents, Cell cell, Side side, Link link)) {
    int count = map_cell_count(&space->map) * per_cell;
    int *parents = alloc_zeroed((size_t)count, sizeof *parents);
    for (int item = 0; item < count; item++) {
        parents[item] = item;
    }
    for (int place = 0; place < map_cell_count(&space->map) * SIDE_COUNT; place++) {
        Link link = space_link(space, space->map.topology, place / SIDE_COUNT, place % SIDE_COUNT);
        if (link.cell != CELL_NONE) {
            join(parents, place / SIDE_COUNT, place % SIDE_COUNT, link);
        }
    }
    int groups = 0;
    for (int item = 0; item < count; item++) {
        if (parents[item] == item) {
            groups++;
        }
    }
    free(parents);
    return groups;
}

static void unite(int *parents, int a, int b) {
    int root = root_of(parents, a);
    parents[root] = root_of(parents, b);
}

// Going clockwise, side s runs from corner s to corner s + 1. A plain link meets it head to tail.
static void join_corners(int *parents, Cell cell, Side side, Link link) {
    for (int end = 0; end < 2; end++) {
        unite(parents, cell * 4 + (int)side_rotated(side, end),
              link.cell * 4 + (int)side_rotated(link.entry, link.mirrored ? end : 1 - end));
    }
}

static void join_sides(int *parents, Cell cell, Side side, Link link) {
    unite(parents, cell * 4 + (int)side, link.cell * 4 + link.entry);
}

static void join_hands(int *parents, Cell cell, Side side, Link link) {
    (void)side;
    for (int hand = 0; hand < 2; hand++) {
        unite(parents, cell * 2 + hand, link.cell * 2 + (hand ^ link.mirrored));
    }
}

TEST(each_gluing_has_its_euler_number_and_its_sides) {
    static const int EULER_NUMBERS[] = {1, 2, 0, 0, 1};
    // With one side only, some loop brings a snake back mirrored.
    static const int SIDES[] = {2, 2, 2, 1, 1};
    Random random = {2};
    for (int round = 0; round < 100; round++) {
        Topology topology = round % TOPOLOGY_COUNT;
        int stride = topology == TOPOLOGY_SPHERE ? 2 : 1;
        int width = (3 + random_below(&random, 9)) * stride;
        Space *space = open_space(topology, width, (3 + random_below(&random, 9)) * stride, "");
        assert_int_equal(count_groups(space, 4, join_corners) - count_groups(space, 4, join_sides) +
                             map_cell_count(&space->map),
                         EULER_NUMBERS[topology]);
        assert_int_equal(count_groups(space, 2, join_hands), SIDES[topology]);
        space_destroy(space);
    }
}

TEST(a_portal_keeps_left_to_right_order_unless_it_mirrors) {
    for (int choice = 0; choice < 2 * SIDE_COUNT * SIDE_COUNT; choice++) {
        Side in = choice & 3;
        Side out = choice >> 2 & 3;
        bool mirror = choice >> 4;
        char portal[64];
        snprintf(portal, sizeof portal, "portal = 1,1 %c 6,6 %c 2 %s", SIDE_LETTERS[in],
                 SIDE_LETTERS[out], mirror ? "mirror" : "");
        Space *space = open_space(TOPOLOGY_PLANE, 10, 10, portal);
        Cell first = portal_end_cell(&space->map, space->map.portals[0].ends[0], 0);
        Cell second = portal_end_cell(&space->map, space->map.portals[0].ends[0], 1);
        bool second_was_on_the_right =
            second - first == space->neighbour_offset[side_rotated(in, 1)];
        int apart = space_link(space, TOPOLOGY_PLANE, second, in).cell -
                    space_link(space, TOPOLOGY_PLANE, first, in).cell;
        int quarters = second_was_on_the_right != mirror ? 1 : -1;
        assert_int_equal(apart,
                         space->neighbour_offset[side_rotated(side_opposite(out), quarters)]);
        space_destroy(space);
    }
}

TEST(a_portal_closes_what_it_displaces_in_each_topology) {
    Space *space = open_space(TOPOLOGY_TORUS, 6, 6, "portal = 0,1 W 3,3 N");
    const Map *map = &space->map;
    assert_int_equal(space_link(space, TOPOLOGY_TORUS, map_cell(map, 3, 2), SIDE_SOUTH).cell,
                     CELL_NONE);
    assert_int_equal(space_link(space, TOPOLOGY_TORUS, map_cell(map, 5, 1), SIDE_EAST).cell,
                     CELL_NONE);
    assert_int_equal(space_link(space, TOPOLOGY_KLEIN, map_cell(map, 5, 4), SIDE_EAST).cell,
                     CELL_NONE);
    assert_int_equal(space_link(space, TOPOLOGY_KLEIN, map_cell(map, 5, 1), SIDE_EAST).cell,
                     map_cell(map, 0, 4));
    space_destroy(space);
}

RUN_TESTS(cmocka_unit_test(every_link_leads_back),
          cmocka_unit_test(each_gluing_has_its_euler_number_and_its_sides),
          cmocka_unit_test(a_portal_keeps_left_to_right_order_unless_it_mirrors),
          cmocka_unit_test(a_portal_closes_what_it_displaces_in_each_topology))
