// What holds in all four views, by their pixels.
#include "render_support/offscreen_gl.h"

// A snake that faces one piece of food, with walls behind that.
static void set_scene(SceneFixture *fixture, View view) {
    scene_fixture_init(fixture, space_from_text("[tiles]\n.........\n.......x.\n.....*.x.\n"
                                                ".......x.\n.........\n"));
    fixture->view = view;
    world_serve_map_food(&fixture->match.world);
    scene_fixture_place(fixture, 2, 2, SIDE_EAST, false);
    scene_fixture_settle(fixture);
}

static uint8_t *picture_of(OffscreenGl *gl, const Scene *scene, Quality quality) {
    uint8_t *pixels = alloc_zeroed(PICTURE_BYTES, 1);
    Renderer *renderer = renderer_create(&gl->gpu, scene, quality);
    draw_and_read(gl, renderer, scene, pixels);
    renderer_destroy(renderer);
    return pixels;
}

// Grows with each step between neighbours, and faster for one big step than for two small ones.
static double jaggedness(const uint8_t *pixels) {
    double sum = 0;
    for (int i = 4; i < PICTURE_BYTES; i++) {
        sum += pow(pixels[i] - pixels[i - 4], 2);
    }
    return sum;
}

TEST(high_quality_shows_the_same_scene_as_low_with_smoother_edges) {
    OffscreenGl gl;
    open_offscreen_gl(&gl);
    for (int view = 0; view < VIEW_COUNT; view++) {
        SceneFixture fixture;
        set_scene(&fixture, view);
        uint8_t *low = picture_of(&gl, fixture.scene, quality_of(QUALITY_LOW));
        uint8_t *high = picture_of(&gl, fixture.scene, quality_of(QUALITY_HIGH));
        double changed = changed_share(low, high);
        double edges = jaggedness(high) / jaggedness(low);
        print_message("%s: %.3f changed, %.2f as jagged\n", VIEW_NAMES[view], changed, edges);
        assert_at_most(changed, view == VIEW_RETRO ? 0 : 0.1);
        assert_at_most(edges, view == VIEW_RETRO ? 1 : 0.9);
        free(low);
        free(high);
        scene_fixture_free(&fixture);
    }
    close_offscreen_gl(&gl);
}

static int count_red(const uint8_t *pixels) {
    int count = 0;
    for (const uint8_t *pixel = pixels; pixel < pixels + PICTURE_BYTES; pixel += 4) {
        if (pixel[0] > 2 * (pixel[1] + pixel[2])) {
            count++;
        }
    }
    return count;
}

TEST(an_item_has_the_colour_and_size_that_the_list_gives_it) {
    OffscreenGl gl;
    open_offscreen_gl(&gl);
    const Quality quality = quality_of(QUALITY_HIGH);
    for (int view = 0; view < VIEW_COUNT; view++) {
        SceneFixture fixture;
        set_scene(&fixture, view);
        Thing *item = &fixture.scene->things.all.items[0];
        assert_int_equal(item->kind, THING_ITEM);
        uint8_t *gold = picture_of(&gl, fixture.scene, quality);
        item->colour = v3(1, 0, 0);
        uint8_t *red = picture_of(&gl, fixture.scene, quality);
        item->size = v2(1, 2);
        uint8_t *tall = picture_of(&gl, fixture.scene, quality);
        if (view == VIEW_RETRO) {
            assert_at_most(0.001, changed_share(red, tall));
        } else {
            assert_at_most(count_red(gold) + 5, count_red(red));
            assert_at_most(1.1 * count_red(red), count_red(tall));
        }
        free(gold);
        free(red);
        free(tall);
        scene_fixture_free(&fixture);
    }
    close_offscreen_gl(&gl);
}

RUN_TESTS(cmocka_unit_test(high_quality_shows_the_same_scene_as_low_with_smoother_edges),
          cmocka_unit_test(an_item_has_the_colour_and_size_that_the_list_gives_it))
