// A spawn is safe for the newcomer and for everyone near it.
#include "rules/referee.h"
#include "rules/tick.h"
#include "support/fixtures.h"

typedef struct {
    int x;
    int y;
    Side heading;
} Place;

// `other` is where a snake already is, if its x is not negative.
static bool is_safe(const char *map, Place other, Place place, Topology folding_to) {
    Space *space = space_from_text(map);
    Match match;
    match_init(&match, space, 1);
    if (other.x >= 0) {
        add_snake(&match, 0, map_cell(&space->map, other.x, other.y), other.heading);
    }
    match.world.fold = (Fold){space->map.topology, folding_to, -12};
    Spawner spawner = {0};
    bool safe = spawner_is_safe(&spawner, &match.world, map_cell(&space->map, place.x, place.y),
                                place.heading, 3);
    spawner_free(&spawner);
    match_free(&match);
    space_destroy(space);
    return safe;
}

static const Place NOBODY = {-1};
#define WALL "xxxxxxxxxxxxxxxxxxxxxxxx\n"
#define LANE "........................\n"

TEST(a_dead_end_is_no_place_to_start) {
    const char *lane = "[tiles]\n" WALL LANE WALL;
    assert_true(is_safe(lane, NOBODY, (Place){7, 1, SIDE_EAST}, TOPOLOGY_PLANE));
    assert_false(is_safe(lane, NOBODY, (Place){8, 1, SIDE_EAST}, TOPOLOGY_PLANE));
}

TEST(a_seam_that_is_about_to_close_is_a_dead_end) {
    const char *ring = "topology = torus\n[tiles]\n" WALL LANE WALL;
    assert_true(is_safe(ring, NOBODY, (Place){12, 1, SIDE_EAST}, TOPOLOGY_TORUS));
    assert_false(is_safe(ring, NOBODY, (Place){12, 1, SIDE_EAST}, TOPOLOGY_PLANE));
}

TEST(a_newcomer_does_not_block_the_far_end_of_a_portal) {
    const char *lanes = "portal = 23,1 E 0,5 W\n[tiles]\n" WALL LANE WALL WALL WALL LANE WALL;
    Place place = {4, 5, SIDE_EAST};
    assert_true(is_safe(lanes, (Place){18, 1, SIDE_WEST}, place, TOPOLOGY_PLANE));
    assert_false(is_safe(lanes, (Place){18, 1, SIDE_EAST}, place, TOPOLOGY_PLANE));
}

TEST(two_snakes_are_not_sent_at_each_other_down_one_lane) {
    const char *lane = "[tiles]\n" WALL LANE WALL;
    assert_false(
        is_safe(lane, (Place){23, 1, SIDE_WEST}, (Place){0, 1, SIDE_EAST}, TOPOLOGY_PLANE));
}

// Tries every way that the snake can steer, by the real steering rule, among bodies that stay put.
// NOLINTNEXTLINE(misc-no-recursion): it goes SPAWN_SAFE_STEPS deep at most.
static bool can_live(const World *world, HeadState head_state, Cell *path, int step) {
    Topology topology = fold_topology_on(world->fold, (world->tick / 2 + 1 + step) * 2);
    for (Turn turn = TURN_NONE; step < SPAWN_SAFE_STEPS && turn <= TURN_RIGHT; turn++) {
        HeadState steered = head_state;
        Link link = head_state_steer(&steered, world, topology, turn);
        bool free = link.cell != CELL_NONE && world_cell_is_free(world, link.cell);
        for (int earlier = 0; earlier < step; earlier++) {
            free = free &&
                   (path[earlier] != link.cell || step - earlier > world->space->map.start_length);
        }
        path[step] = link.cell;
        HeadState next = {segment_through(link, head_state.head.mirrored), head_state.head.cell,
                          steered.slide_side};
        if (free && can_live(world, next, path, step + 1)) {
            return true;
        }
    }
    return step == SPAWN_SAFE_STEPS;
}

static bool snake_can_live(const World *world, int id) {
    const Snake *snake = &world->snakes[id];
    Cell path[SPAWN_SAFE_STEPS];
    return snake->alive &&
           can_live(world, (HeadState){snake_head(snake), snake_neck(snake), snake->slide_side},
                    path, 0);
}

TEST(on_random_maps_a_spawn_dooms_nobody) {
    enum { SEATS = 6 };
    Random random = {11};
    int spawns = 0;
    for (int round = 0; round < 300; round++) {
        Space *space = random_space(&random);
        Match match;
        Spawner spawner = {0};
        match_init(&match, space, SEATS);
        for (int seat = 0; seat < SEATS; seat++) {
            bool could_live[SEATS];
            for (int id = 0; id < SEATS; id++) {
                could_live[id] = id == seat || snake_can_live(&match.world, id);
            }
            Cell cell = CELL_NONE;
            Side heading = SIDE_NORTH;
            if (!spawner_find(&spawner, &match.world, &random, &cell, &heading)) {
                break;
            }
            add_snake(&match, seat, cell, heading);
            spawns++;
            for (int id = 0; id < SEATS; id++) {
                assert_true(!could_live[id] || snake_can_live(&match.world, id));
            }
            for (int tick = 0; tick < 3; tick++) {
                match_play_tick(&match);
            }
        }
        spawner_free(&spawner);
        match_free(&match);
        space_destroy(space);
    }
    assert_true(spawns > 1000);
}

RUN_TESTS(cmocka_unit_test(a_dead_end_is_no_place_to_start),
          cmocka_unit_test(a_seam_that_is_about_to_close_is_a_dead_end),
          cmocka_unit_test(a_newcomer_does_not_block_the_far_end_of_a_portal),
          cmocka_unit_test(two_snakes_are_not_sent_at_each_other_down_one_lane),
          cmocka_unit_test(on_random_maps_a_spawn_dooms_nobody))
