// Which rival the player is warned of.
#include "scene/threat.h"
#include "support/fixtures.h"

enum { SEATS = 3 };

// Stays at one address. The warned snake is in seat 0, with its head at 10,20.
typedef struct {
    Space *space;
    Match match;
    SnakePose pose;
    Surroundings surroundings;
    Threat threat;
} Arena;

static void place_snake(Arena *arena, int seat, int x, int y, Side heading) {
    add_snake(&arena->match, seat, map_cell(&arena->space->map, x, y), heading);
}

static void arena_init(Arena *arena, Topology topology) {
    *arena = (Arena){.space = open_space(topology, 40, 40, ""), .threat.seat = SNAKE_NONE};
    match_init(&arena->match, arena->space, SEATS);
    match_apply_event(&arena->match, &(Event){EVENT_ROUND_START, 0, .ticks = 1000});
    place_snake(arena, 0, 10, 20, SIDE_NORTH);
    arena->pose.head_segment = snake_head(&arena->match.world.snakes[0]);
    surroundings_update(&arena->surroundings, arena->space, topology, &arena->pose);
}

static void arena_free(Arena *arena) {
    surroundings_free(&arena->surroundings);
    match_free(&arena->match);
    space_destroy(arena->space);
}

static int threat_after(Arena *arena, int warned, float seconds) {
    threat_update(&arena->threat, &(ThreatMoment){.world = &arena->match.world,
                                                  .warned = warned,
                                                  .surroundings = &arena->surroundings,
                                                  .seconds = seconds});
    return arena->threat.seat;
}

TEST(a_rival_is_a_threat_only_if_it_is_near_on_foot) {
    static const Topology TOPOLOGIES[] = {TOPOLOGY_PLANE, TOPOLOGY_TORUS};
    for (int i = 0; i < COUNT_OF(TOPOLOGIES); i++) {
        Arena arena;
        arena_init(&arena, TOPOLOGIES[i]);
        place_snake(&arena, 1, 38, 20, SIDE_NORTH);
        assert_int_equal(threat_after(&arena, 0, 1),
                         TOPOLOGIES[i] == TOPOLOGY_TORUS ? 1 : SNAKE_NONE);
        arena_free(&arena);
    }
}

TEST(the_warning_moves_at_once_to_a_rival_that_is_much_nearer) {
    Arena arena;
    arena_init(&arena, TOPOLOGY_PLANE);
    place_snake(&arena, 1, 20, 20, SIDE_NORTH);
    assert_int_equal(threat_after(&arena, 0, 1), 1);
    place_snake(&arena, 2, 14, 20, SIDE_NORTH);
    assert_int_equal(threat_after(&arena, 0, 0.01f), 2);
    arena_free(&arena);
}

TEST(labels_give_way_to_a_close_rival_and_return_too_slowly_to_flash) {
    Arena arena;
    arena_init(&arena, TOPOLOGY_PLANE);
    place_snake(&arena, 1, 16, 20, SIDE_NORTH);
    threat_after(&arena, 0, 1);
    assert_near(threat_room_for_labels(&arena.threat), 1, 0);
    place_snake(&arena, 2, 12, 20, SIDE_NORTH);
    threat_after(&arena, 0, 0.2f);
    assert_near(threat_room_for_labels(&arena.threat), 0, 0);
    threat_after(&arena, SNAKE_NONE, 0.34f);
    assert_near(threat_room_for_labels(&arena.threat), 0, 0);
    threat_after(&arena, SNAKE_NONE, 0.34f);
    assert_near(threat_room_for_labels(&arena.threat), 1, 0);
    arena_free(&arena);
}

static void move_warned_head(Arena *arena, int x, int y) {
    arena->pose.head_segment.cell = map_cell(&arena->space->map, x, y);
    surroundings_update(&arena->surroundings, arena->space, TOPOLOGY_PLANE, &arena->pose);
}

TEST(two_rivals_that_take_turns_to_be_much_nearer_cannot_make_the_warning_flash) {
    Arena arena;
    arena_init(&arena, TOPOLOGY_PLANE);
    place_snake(&arena, 1, 8, 20, SIDE_NORTH);
    place_snake(&arena, 2, 13, 20, SIDE_NORTH);
    int warned_of = threat_after(&arena, 0, 1);
    int changes = 0;
    for (int tick = 1; tick <= 16; tick++) {
        move_warned_head(&arena, 10 + tick % 2, 20);
        int now = threat_after(&arena, 0, 1.0f / 16);
        changes += now != warned_of;
        warned_of = now;
    }
    assert_in_range(changes, 1, 3);
    arena_free(&arena);
}

TEST(a_rival_stays_urgent_until_it_is_well_away) {
    static const struct {
        int x;
        bool is_urgent;
    } STEPS[] = {{10, false}, {12, true}, {10, true}, {8, false}};
    Arena arena;
    arena_init(&arena, TOPOLOGY_PLANE);
    place_snake(&arena, 1, 16, 20, SIDE_NORTH);
    for (int i = 0; i < COUNT_OF(STEPS); i++) {
        move_warned_head(&arena, STEPS[i].x, 20);
        threat_after(&arena, 0, 1);
        assert_int_equal(arena.threat.is_urgent, STEPS[i].is_urgent);
    }
    arena_free(&arena);
}

TEST(a_rival_at_the_limit_keeps_its_warning) {
    Arena arena;
    arena_init(&arena, TOPOLOGY_PLANE);
    place_snake(&arena, 1, 10 + THREAT_STEPS, 20, SIDE_NORTH);
    assert_int_equal(threat_after(&arena, 0, 1), 1);
    move_warned_head(&arena, 9, 20);
    assert_int_equal(threat_after(&arena, 0, 1), 1);
    move_warned_head(&arena, 7, 20);
    assert_int_equal(threat_after(&arena, 0, 1), SNAKE_NONE);
    arena_free(&arena);
}

TEST(a_rival_ahead_counts_as_nearer_than_one_behind) {
    Arena arena;
    arena_init(&arena, TOPOLOGY_PLANE);
    place_snake(&arena, 1, 10, 28, SIDE_NORTH);
    place_snake(&arena, 2, 10, 11, SIDE_SOUTH);
    assert_int_equal(threat_after(&arena, 0, 1), 2);
    arena_free(&arena);
}

TEST(the_warning_waits_a_moment_before_it_moves_to_a_nearer_rival) {
    Arena arena;
    arena_init(&arena, TOPOLOGY_PLANE);
    place_snake(&arena, 1, 20, 20, SIDE_NORTH);
    assert_int_equal(threat_after(&arena, 0, 1), 1);
    place_snake(&arena, 2, 19, 20, SIDE_NORTH);
    assert_int_equal(threat_after(&arena, 0, 0.2f), 1);
    assert_int_equal(threat_after(&arena, 0, 0.4f), 2);
    assert_int_equal(arena.threat.cell, map_cell(&arena.space->map, 19, 20));
    assert_int_equal(threat_after(&arena, SNAKE_NONE, 0.01f), SNAKE_NONE);
    arena_free(&arena);
}

TEST(a_head_counts_as_a_little_nearer_than_it_is) {
    // The body of one rival is 8 steps to the east, and the head of the other is to the west.
    for (int steps = 8; steps <= 9; steps++) {
        Arena arena;
        arena_init(&arena, TOPOLOGY_PLANE);
        arena.space->map.start_length = 8;
        place_snake(&arena, 1, 18, 20, SIDE_NORTH);
        place_snake(&arena, 2, 10 - steps, 25, SIDE_NORTH);
        for (int tick = 0; tick < 5 * TICKS_PER_STEP; tick++) {
            match_play_tick(&arena.match);
        }
        assert_int_equal(threat_after(&arena, 0, 1), steps == 8 ? 2 : 1);
        arena_free(&arena);
    }
}

TEST(a_rival_just_behind_a_short_wall_is_nearer_than_one_in_the_open) {
    Arena arena;
    arena_init(&arena, TOPOLOGY_PLANE);
    for (int y = 19; y <= 21; y++) {
        arena.space->map.tiles[map_cell(&arena.space->map, 12, y)] = TILE_WALL;
    }
    surroundings_free(&arena.surroundings);
    arena.surroundings = (Surroundings){0};
    surroundings_update(&arena.surroundings, arena.space, TOPOLOGY_PLANE, &arena.pose);
    // On foot these are 7 steps away, and 6.
    place_snake(&arena, 1, 13, 20, SIDE_NORTH);
    place_snake(&arena, 2, 4, 20, SIDE_NORTH);
    assert_int_equal(threat_after(&arena, 0, 1), 1);
    arena_free(&arena);
}

TEST(a_team_mate_is_not_warned_of) {
    Arena arena;
    arena_init(&arena, TOPOLOGY_PLANE);
    place_snake(&arena, 1, 20, 20, SIDE_NORTH);
    place_snake(&arena, 2, 14, 20, SIDE_NORTH);
    arena.match.world.teams[0] = arena.match.world.teams[2] = 1;
    assert_int_equal(threat_after(&arena, 0, 1), 1);
    arena_free(&arena);
}

RUN_TESTS(
    cmocka_unit_test(a_rival_stays_urgent_until_it_is_well_away),
    cmocka_unit_test(the_warning_moves_at_once_to_a_rival_that_is_much_nearer),
    cmocka_unit_test(labels_give_way_to_a_close_rival_and_return_too_slowly_to_flash),
    cmocka_unit_test(two_rivals_that_take_turns_to_be_much_nearer_cannot_make_the_warning_flash),
    cmocka_unit_test(a_rival_at_the_limit_keeps_its_warning),
    cmocka_unit_test(a_rival_ahead_counts_as_nearer_than_one_behind),
    cmocka_unit_test(a_rival_is_a_threat_only_if_it_is_near_on_foot),
    cmocka_unit_test(the_warning_waits_a_moment_before_it_moves_to_a_nearer_rival),
    cmocka_unit_test(a_head_counts_as_a_little_nearer_than_it_is),
    cmocka_unit_test(a_rival_just_behind_a_short_wall_is_nearer_than_one_in_the_open),
    cmocka_unit_test(a_team_mate_is_not_warned_of))
