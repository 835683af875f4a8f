// The ray caster's pictures, with no OpenGL.
#include "retro/retro_view.h"
#include "scene_support/scene_fixture.h"

typedef struct {
    int counts[RETRO_COLOURS];
    // Pixels in a checker of the lightest and darkest colours, as only dither makes.
    int dithered;
    // The mean column of the lightest pixels.
    double light_column;
} FaceCounts;

// The player is on cell 1,1, facing east.
static FaceCounts count_faces(const char *map_text) {
    SceneFixture fixture;
    scene_fixture_init(&fixture, space_from_text(map_text));
    fixture.view = VIEW_RETRO;
    for (Cell cell = 0; cell < map_cell_count(&fixture.space->map); cell++) {
        if (fixture.space->map.tiles[cell] == TILE_FOOD &&
            !world_has_food(&fixture.match.world, cell)) {
            world_add_food(&fixture.match.world, cell);
        }
    }
    scene_fixture_place(&fixture, 1, 1, SIDE_EAST, false);
    scene_fixture_settle(&fixture);
    Retro *retro = alloc_zeroed(1, sizeof *retro);
    retro_draw(retro, fixture.scene);
    FaceCounts counts = {0};
    for (int y = 1; y < RETRO_SIZE - 1; y++) {
        for (int x = 1; x < RETRO_SIZE - 1; x++) {
            int colour = retro->pixels[y][x];
            assert_in_range(colour, 0, RETRO_COLOURS - 1);
            counts.counts[colour]++;
            if (colour != RETRO_INK) {
                continue;
            }
            counts.light_column += x;
            if (retro->pixels[y + 1][x + 1] == RETRO_INK &&
                retro->pixels[y][x + 1] == RETRO_PAPER && retro->pixels[y + 1][x] == RETRO_PAPER) {
                counts.dithered++;
            }
        }
    }
    counts.light_column /= fmax(counts.counts[RETRO_INK], 1);
    retro_free(retro);
    free(retro);
    scene_fixture_free(&fixture);
    return counts;
}

TEST(food_is_dithered_and_walls_are_not) {
    FaceCounts walls = count_faces("[tiles]\nxxxxxx\nx....x\nxxxxxx");
    assert_at_most(5000, walls.counts[RETRO_STONE]);
    assert_int_equal(walls.dithered, 0);
    assert_at_most(20, count_faces("[tiles]\nxxxxxx\nx...*x\nxxxxxx").dithered);
}

TEST(food_shows_through_glass_and_not_through_a_wall) {
    assert_at_most(20, count_faces("[tiles]\nxxxxxx\nx..=*x\nxxxxxx").dithered);
    assert_int_equal(count_faces("[tiles]\nxxxxxx\nx..x*x\nxxxxxx").dithered, 0);
}

#define TWO_ROOMS "[tiles]\n...x.*.\n...x...\n...x..."

TEST(rays_pass_through_portals_and_a_mirror_swaps_left_and_right) {
    assert_int_equal(count_faces(TWO_ROOMS).dithered, 0);
    FaceCounts plain = count_faces("portal = 2,0 E 4,0 W 3\n" TWO_ROOMS);
    FaceCounts mirrored = count_faces("portal = 2,0 E 4,0 W 3 mirror\n" TWO_ROOMS);
    assert_at_most(20, plain.dithered);
    assert_at_most(plain.light_column, 65);
    assert_near(mirrored.light_column, RETRO_SIZE - 1 - plain.light_column, 1);
}

TEST(across_a_seam_the_player_sees_their_own_snake_until_the_rays_die) {
    for (int width = 10; width <= 40; width += 30) {
        char text[256];
        const char *row = "........................................";
        snprintf(text, sizeof text, "topology = torus\n[tiles]\n%.*s\n%.*s\n%.*s", width,
                 "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx", width, row, width, row);
        assert_int_equal(count_faces(text).counts[RETRO_INK] > 0, width < RETRO_LIFETIME_CELLS);
    }
}

TEST(a_box_is_dithered_and_a_goal_and_a_flag_are_plain) {
    FaceCounts empty = count_faces("kind = quest\nlength = 1\n[tiles]\nxxxxxxx\nx@..xgx\nxxxxxxx");
    FaceCounts box = count_faces("kind = quest\nlength = 1\n[tiles]\nxxxxxxx\nx@.bxgx\nxxxxxxx");
    FaceCounts goal = count_faces("kind = quest\nlength = 1\n[tiles]\nxxxxxxx\nx@.gx.x\nxxxxxxx");
    FaceCounts flag = count_faces("kind = quest\nlength = 1\n[tiles]\nxxxxxxx\nx@.cxgx\nxxxxxxx");
    assert_at_most(100, box.dithered);
    assert_int_equal(goal.dithered + flag.dithered, 0);
    assert_at_most(empty.counts[RETRO_INK] + 100, flag.counts[RETRO_INK]);
    assert_at_most(flag.counts[RETRO_INK] + 100, goal.counts[RETRO_INK]);
}

RUN_TESTS(cmocka_unit_test(food_is_dithered_and_walls_are_not),
          cmocka_unit_test(food_shows_through_glass_and_not_through_a_wall),
          cmocka_unit_test(rays_pass_through_portals_and_a_mirror_swaps_left_and_right),
          cmocka_unit_test(across_a_seam_the_player_sees_their_own_snake_until_the_rays_die),
          cmocka_unit_test(a_box_is_dithered_and_a_goal_and_a_flag_are_plain))
