// The unfolded and first-person views, by their pixels.
#include "render_support/offscreen_gl.h"

typedef struct {
    const char *map;
    // The last cell before the link.
    int x;
    int y;
    Side heading;
} Crossing;

static const Crossing CROSSINGS[] = {
    {"palace", 13, 10, SIDE_SOUTH}, {"palace", 32, 17, SIDE_NORTH},
    {"palace", 25, 9, SIDE_EAST},   {"klein", 0, 6, SIDE_WEST},
    {"sphere", 9, 0, SIDE_NORTH},   {"hyperbolic", 5, 0, SIDE_NORTH},
    {"cube", 9, 0, SIDE_NORTH}};

static void approach(SceneFixture *fixture, const Crossing *crossing, View view, int cells) {
    Space *space = stock_space(crossing->map);
    space->map.start_length = 7;
    // A screen's picture changes in jumps of its own.
    space->map.fixture_count = 0;
    scene_fixture_init(fixture, space);
    fixture->view = view;
    scene_fixture_place(fixture, crossing->x - cells * side_dx(crossing->heading),
                        crossing->y - cells * side_dy(crossing->heading), crossing->heading, false);
    scene_fixture_settle(fixture);
}

static void compare_across(OffscreenGl *gl, const Crossing *crossing, View view, Lens lens) {
    const float instant = 1.0f / 2000;
    SceneFixture fixture;
    approach(&fixture, crossing, view, 2);
    fixture.lens = lens;
    scene_fixture_settle(&fixture);
    scene_fixture_settle(&fixture);
    const Map *map = &fixture.space->map;
    Cell last = map_cell(map, crossing->x, crossing->y);
    const InsideCamera *inside_camera = &fixture.scene->inside_camera;
    Renderer *renderer = renderer_create(&gl->gpu, fixture.scene, quality_of(QUALITY_LOW));
    uint8_t *before = alloc_zeroed(PICTURE_BYTES, 1);
    uint8_t *after = alloc_zeroed(PICTURE_BYTES, 1);
    vec2s doorway = side_middle(map, last, crossing->heading);
    while (inside_camera->cell != last ||
           length2(sub2(inside_camera->head.origin, doorway)) > 0.008f) {
        scene_fixture_advance(&fixture, instant);
    }
    draw_and_read(gl, renderer, fixture.scene, before);
    while (inside_camera->cell == last) {
        scene_fixture_advance(&fixture, instant);
    }
    assert_at_most(3, length2(sub2(inside_camera->head.origin, doorway)));
    draw_and_read(gl, renderer, fixture.scene, after);
    double across = changed_share(before, after);
    scene_fixture_advance(&fixture, 0.08f);
    draw_and_read(gl, renderer, fixture.scene, after);
    double later = changed_share(before, after);
    print_message("%s, %s: %.4f across the link, %.4f soon after\n", crossing->map,
                  VIEW_NAMES[view], across, later);
    assert_at_most(across, 0.01);
    assert_at_most(0.04, later);
    free(before);
    free(after);
    renderer_destroy(renderer);
    scene_fixture_free(&fixture);
}

TEST(frames_just_before_and_after_a_crossing_nearly_match) {
    OffscreenGl gl;
    open_offscreen_gl(&gl);
    for (int i = 0; i < COUNT_OF(CROSSINGS); i++) {
        compare_across(&gl, &CROSSINGS[i], VIEW_UNFOLDED, i % LENS_COUNT);
        compare_across(&gl, &CROSSINGS[i], VIEW_FIRST_PERSON, (i + 1) % LENS_COUNT);
    }
    close_offscreen_gl(&gl);
}

static float height_seen_at(const InsideFrame *inside_frame, vec3s position) {
    return offscreen_gl_seen_towards(glms_mat4_mul(inside_frame->projection, inside_frame->view),
                                     position)
        .y;
}

TEST(a_snake_half_through_is_whole) {
    OffscreenGl gl;
    open_offscreen_gl(&gl);
    // The arenas that are not curved.
    for (const Crossing *crossing = CROSSINGS; crossing < CROSSINGS + 5; crossing++) {
        SceneFixture fixture;
        approach(&fixture, crossing, VIEW_UNFOLDED, 3);
        // This leaves out a portal's confetti.
        fixture.reduced_motion = true;
        while (scene_fixture_pose(&fixture)->head_at < 6.5) {
            scene_fixture_advance(&fixture, 1.0f / 64);
        }
        Renderer *renderer = renderer_create(&gl.gpu, fixture.scene, quality_of(QUALITY_LOW));
        renderer_draw(renderer, fixture.scene, &gl.target);
        for (int tenth = 0; tenth < 40; tenth++) {
            float behind = 0.1f * (float)tenth;
            assert_at_most(0.15,
                           height_seen_at(&renderer->inside.inside_frame, v3(0, 0.2f, behind)));
            // Beside it there is only the low ring round its head.
            assert_at_most(height_seen_at(&renderer->inside.inside_frame, v3(1, 0, behind)), 0.15);
        }
        renderer_destroy(renderer);
        scene_fixture_free(&fixture);
    }
    close_offscreen_gl(&gl);
}

TEST(glass_is_drawn_from_back_to_front_across_seams) {
    OffscreenGl gl;
    open_offscreen_gl(&gl);
    SceneFixture fixture;
    scene_fixture_init(&fixture,
                       space_from_text("topology = klein\n[tiles]\n=....\n...=.\n.....\n.=...\n"));
    fixture.view = VIEW_FIRST_PERSON;
    scene_fixture_place(&fixture, 2, 2, SIDE_EAST, false);
    scene_fixture_settle(&fixture);
    Renderer *renderer = renderer_create(&gl.gpu, fixture.scene, quality_of(QUALITY_LOW));
    renderer_draw(renderer, fixture.scene, &gl.target);
    const VisibleItems *items = &renderer->inside.items;
    const Unfolding *unfolding = &renderer->inside.inside_frame.unfolding;
    assert_at_most(10, items->glass_count);
    float last = INFINITY;
    for (int i = 0; i < items->glass_count; i++) {
        const Block *drawn = &items->blocks.items[items->blocks.count - items->glass_count + i];
        const Pane *pane = &unfolding->panes[unfolding->sectors[items->glass[i].sector].pane];
        float distance = length2(sub2(v2(drawn->centre.x, drawn->centre.z), pane->map_pose.origin));
        assert_at_most(distance, last + 1e-3f);
        last = distance;
    }
    renderer_destroy(renderer);
    scene_fixture_free(&fixture);
    close_offscreen_gl(&gl);
}

// Each picture on a screen has the one before it inside it, until they are too small to matter.
TEST(a_screen_shows_itself_recursively) {
    OffscreenGl gl;
    open_offscreen_gl(&gl);
    SceneFixture fixture;
    scene_fixture_init(&fixture, open_space(TOPOLOGY_PLANE, 9, 9, "screen = 2,0 N 5"));
    fixture.view = VIEW_FIRST_PERSON;
    scene_fixture_place(&fixture, 4, 3, SIDE_NORTH, false);
    scene_fixture_settle(&fixture);
    Quality quality = quality_of(QUALITY_LOW);
    quality.screen_seconds = 0;
    Renderer *renderer = renderer_create(&gl.gpu, fixture.scene, quality);
    uint8_t *pictures[] = {alloc_zeroed(PICTURE_BYTES, 1), alloc_zeroed(PICTURE_BYTES, 1)};
    double changes[9];
    for (int i = 0; i < COUNT_OF(changes); i++) {
        draw_and_read(&gl, renderer, fixture.scene, pictures[i % 2]);
        changes[i] = changed_share(pictures[0], pictures[1]);
    }
    assert_true(changes[1] > changes[2] && changes[2] > changes[3] && changes[3] > 0);
    assert_at_most(changes[8], changes[2] / 4);
    free(pictures[0]);
    free(pictures[1]);
    renderer_destroy(renderer);
    scene_fixture_free(&fixture);
    close_offscreen_gl(&gl);
}

RUN_TESTS(cmocka_unit_test(frames_just_before_and_after_a_crossing_nearly_match),
          cmocka_unit_test(a_snake_half_through_is_whole),
          cmocka_unit_test(glass_is_drawn_from_back_to_front_across_seams),
          cmocka_unit_test(a_screen_shows_itself_recursively))
