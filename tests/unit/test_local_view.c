// A snake's view, against following the links afresh for each of its cells.
#include "ai/local_view.h"
#include "support/fixtures.h"

static Segment go(const World *world, Segment place, int quarters, int steps) {
    place.left_by = (uint8_t)side_rotated(place.left_by, place.mirrored ? -quarters : quarters);
    for (; steps > 0 && place.cell != CELL_NONE; steps--) {
        place = segment_through(world_link_on(world, 1, place.cell, place.left_by), place.mirrored);
    }
    place.left_by = (uint8_t)side_rotated(place.left_by, place.mirrored ? quarters : -quarters);
    return place;
}

static Seen expected_at(const World *world, Segment head, int ahead, int right) {
    Cell cell =
        go(world, go(world, head, ahead < 0 ? 2 : 0, abs(ahead)), right < 0 ? -1 : 1, abs(right))
            .cell;
    if (cell == CELL_NONE || tile_is_solid(world->space->map.tiles[cell])) {
        return SEEN_WALL;
    }
    if (world_occupant(world, cell) != SNAKE_NONE) {
        return world_occupant(world, cell) == 0 ? SEEN_OWN_BODY : SEEN_OTHER_HEAD;
    }
    if (world_has_food(world, cell)) {
        return SEEN_FOOD;
    }
    return tile_is_trigger(world->space->map.tiles[cell]) ? SEEN_TRIGGER : SEEN_FLOOR;
}

TEST(it_agrees_on_every_surface_for_either_hand) {
    Random random = {1};
    for (int trial = 0; trial < 600; trial++) {
        Space *space = trial % 2 ? random_space(&random) : stock_space(STOCK_ARENAS[trial / 2 % 6]);
        Match match;
        match_init(&match, space, 20);
        World *world = &match.world;
        for (int i = 0; i < 200 && space->floor.count > 0; i++) {
            Cell cell = space->floor.cells[random_below(&random, space->floor.count)];
            i < 20 && world_cell_is_free(world, cell)
                ? add_snake(&match, i, cell, (Side)(trial / 4 % 4))
                : world_add_food(world, cell);
        }
        int size = 3 + 2 * random_below(&random, 6);
        uint8_t view[13 * 13];
        // With one slot, each line takes the place of the last.
        SightLines lines = sight_lines_create(space, size, trial % 3 ? 1024 : 1);
        for (int mirrored = 0; world->snakes[0].alive && mirrored < 2; mirrored++) {
            Segment head = snake_head(&world->snakes[0]);
            head.mirrored = mirrored;
            local_view_fill(&lines, world, 1, 0, head, view);
            for (int i = 0; i < size * size; i++) {
                assert_int_equal(
                    view[i], expected_at(world, head, size / 2 - i / size, i % size - size / 2));
            }
        }
        sight_lines_free(&lines);
        match_free(&match);
        space_destroy(space);
    }
}

RUN_TESTS(cmocka_unit_test(it_agrees_on_every_surface_for_either_hand))
