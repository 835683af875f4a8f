// The HUD over the world.
#include "render_support/offscreen_gl.h"
#include "ui/ahead_cover.h"
#include "ui/hud.h"

static void draw_hud(Canvas *canvas, const Scene *scene, const Renderer *renderer) {
    Hud hud = {0};
    hud_update(&hud, canvas, scene, &(HudOptions){0}, 0);
    hud_draw(&hud, canvas, scene, renderer, &(HudOptions){0});
}

static uint8_t *read_picture(void) {
    uint8_t *pixels = alloc_zeroed(PICTURE_BYTES, 1);
    glReadPixels(0, 0, PICTURE_WIDTH, PICTURE_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return pixels;
}

// Measures a spot on the score's panel that has no text.
static int panel_brightness(const uint8_t *pixels) {
    const uint8_t *pixel = pixels + 4 * ((PICTURE_HEIGHT - 15) * PICTURE_WIDTH + 47);
    return pixel[0] + pixel[1] + pixel[2];
}

// The minimap is drawn on only the first frame of a tick, so the two take different paths.
TEST(panels_blend_the_same_on_two_frames_of_one_tick) {
    OffscreenGl gl;
    open_offscreen_gl(&gl);
    Canvas canvas;
    Error error;
    assert_true(canvas_init(&canvas, &gl.gpu, &error));
    SceneFixture fixture;
    scene_fixture_init(&fixture, open_space(TOPOLOGY_PLANE, 60, 40, ""));
    scene_fixture_place(&fixture, 30, 30, SIDE_NORTH, false);
    for (int view = 0; view < VIEW_COUNT; view++) {
        fixture.view = view;
        scene_fixture_settle(&fixture);
        Renderer *renderer = renderer_create(&gl.gpu, fixture.scene, quality_of(QUALITY_LOW));
        uint8_t *frames[2];
        for (int i = 0; i < 2; i++) {
            renderer_draw(renderer, fixture.scene, &gl.target);
            uint8_t *world = read_picture();
            canvas_begin(&canvas, PICTURE_WIDTH, PICTURE_HEIGHT);
            draw_hud(&canvas, fixture.scene, renderer);
            frames[i] = read_picture();
            float panel = 255 * (PANEL.x + PANEL.y + PANEL.z);
            assert_near(panel_brightness(frames[i]),
                        glm_lerp((float)panel_brightness(world), panel, PANEL.w), 4);
            free(world);
        }
        assert_true(memcmp(frames[0], frames[1], PICTURE_BYTES) == 0);
        free(frames[0]);
        free(frames[1]);
        renderer_destroy(renderer);
    }
    scene_fixture_free(&fixture);
    canvas_free(&canvas);
    close_offscreen_gl(&gl);
}

// Mesa's fast path, which a window like this one gets, can drop whole tiles of an image.
TEST(the_minimap_has_no_hole_in_a_window_of_1280_by_720) {
    enum { LEFT = 1113, BOTTOM = 55, SIDE = 130 };
    OffscreenGl gl;
    open_offscreen_gl(&gl);
    Target window = target_deep(1280, 720, 1);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, 0);
    Target screen = {
        .framebuffer = window.framebuffer, .width = window.width, .height = window.height};
    Canvas canvas;
    assert_true(canvas_init(&canvas, &gl.gpu, &(Error){0}));
    SceneFixture fixture;
    scene_fixture_init(&fixture, open_space(TOPOLOGY_SPHERE, 44, 44, ""));
    scene_fixture_place(&fixture, 40, 40, SIDE_NORTH, false);
    scene_fixture_settle(&fixture);
    Renderer *renderer = renderer_create(&gl.gpu, fixture.scene, quality_of(QUALITY_LOW));
    renderer_draw(renderer, fixture.scene, &screen);
    canvas_begin(&canvas, screen.width, screen.height);
    draw_hud(&canvas, fixture.scene, renderer);
    uint8_t(*pixels)[4] = alloc_zeroed((size_t)SIDE * SIDE, 4);
    glReadPixels(LEFT, BOTTOM, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    for (int i = 0; i < SIDE * SIDE; i++) {
        assert_at_most(120, pixels[i][0] + pixels[i][1] + pixels[i][2]);
    }
    free(pixels);
    renderer_destroy(renderer);
    scene_fixture_free(&fixture);
    canvas_free(&canvas);
    target_free(&window);
    close_offscreen_gl(&gl);
}

// Draws the HUD, and a dot on the cell that is so far ahead, or for a negative number, behind.
// Returns whether that counted as covering the way.
static bool is_covered(OffscreenGl *gl, Canvas *canvas, Renderer *renderer,
                       const SceneFixture *fixture, int cells_ahead) {
    const Scene *scene = fixture->scene;
    AheadCover cover = {0};
    renderer_draw(renderer, scene, &gl->target);
    canvas_begin(canvas, PICTURE_WIDTH, PICTURE_HEIGHT);
    ahead_cover_begin(&cover, canvas, scene);
    draw_hud(canvas, scene, renderer);
    vec2s point =
        sub2(cell_centre(scene_map(scene), scene_fixture_pose(fixture)->head_segment.cell),
             v2(0, (float)cells_ahead));
    vec3s on_screen =
        scene_fixture_on_screen(fixture, frame_position(shape_frame(scene->shape, point)));
    canvas_disc(canvas, canvas_from_clip(canvas, v4(on_screen, 1)), 3, ALARM);
    ahead_cover_end(&cover, canvas);
    assert_int_equal(cover.frames, 1);
    return cover.covered_frames > 0;
}

static void check_caption_gives_way(OffscreenGl *gl, Canvas *canvas, Renderer *renderer,
                                    const Scene *scene) {
    renderer_draw(renderer, scene, &gl->target);
    canvas_begin(canvas, PICTURE_WIDTH, PICTURE_HEIGHT);
    AheadCover cover = {0};
    ahead_cover_begin(&cover, canvas, scene);
    Hud hud = {0};
    HudOptions options = {.standing = caption_of(CAPTION_TOAST, "%0500d", 0)};
    hud_update(&hud, canvas, scene, &options, 0);
    assert_true(gap_to_nearest(hud.layout.places[PLACE_CAPTION], cover.way.boxes, cover.way.count) <
                0);
    hud_draw(&hud, canvas, scene, renderer, &options);
    ahead_cover_end(&cover, canvas);
    assert_int_equal(cover.frames, 1);
    assert_int_equal(cover.covered_frames, 0);
}

TEST(a_dot_on_the_way_ahead_counts_as_covering_it_and_a_caption_fades_out_of_it) {
    OffscreenGl gl;
    open_offscreen_gl(&gl);
    Canvas canvas;
    assert_true(canvas_init(&canvas, &gl.gpu, &(Error){0}));
    SceneFixture fixture;
    scene_fixture_init(&fixture, open_space(TOPOLOGY_PLANE, 60, 40, ""));
    scene_fixture_place(&fixture, 30, 30, SIDE_NORTH, false);
    scene_fixture_settle(&fixture);
    Renderer *renderer = renderer_create(&gl.gpu, fixture.scene, quality_of(QUALITY_LOW));
    assert_false(is_covered(&gl, &canvas, renderer, &fixture, -2));
    assert_true(is_covered(&gl, &canvas, renderer, &fixture, 0));
    assert_true(is_covered(&gl, &canvas, renderer, &fixture, 6));
    assert_false(is_covered(&gl, &canvas, renderer, &fixture, 7));
    check_caption_gives_way(&gl, &canvas, renderer, fixture.scene);
    renderer_destroy(renderer);
    scene_fixture_free(&fixture);
    canvas_free(&canvas);
    close_offscreen_gl(&gl);
}

// Counts the pixels in the colour of danger, in the top half of the picture or the bottom.
static int danger_pixels(const uint8_t *pixels, bool top) {
    vec3s danger = scale3(glms_vec3_sqrt(named_colour(COLOUR_DANGER)), 255);
    const uint8_t *first = top ? pixels + PICTURE_BYTES / 2 : pixels;
    int count = 0;
    for (const uint8_t *pixel = first; pixel < first + PICTURE_BYTES / 2; pixel += 4) {
        if (distance3(v3(pixel[0], pixel[1], pixel[2]), danger) < 6) {
            count++;
        }
    }
    return count;
}

TEST(the_warning_sign_is_on_the_side_of_the_rival_whether_or_not_that_is_in_sight) {
    // The player's head is in row 30, and faces up the map.
    static const struct {
        int row;
        bool above;
        bool below;
    } CASES[] = {{.row = 21, .above = true}, {.row = 45, .below = true}, {.row = 55}};
    OffscreenGl gl;
    open_offscreen_gl(&gl);
    Canvas canvas;
    assert_true(canvas_init(&canvas, &gl.gpu, &(Error){0}));
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Space *space = open_space(TOPOLOGY_PLANE, 60, 60, "");
        Match match;
        match_init(&match, space, 2);
        match_apply_event(&match, &(Event){EVENT_ROUND_START, 0, .ticks = 1000});
        add_snake(&match, 0, map_cell(&space->map, 30, 30), SIDE_NORTH);
        add_snake(&match, 1, map_cell(&space->map, 33, CASES[i].row), SIDE_WEST);
        Scene *scene = scene_create(&match);
        SceneMoment moment = {.seconds = 1, .pace = 1};
        scene_update(scene, &moment);
        scene_update(scene, &moment);
        Renderer *renderer = renderer_create(&gl.gpu, scene, quality_of(QUALITY_LOW));
        target_begin(&gl.target, v3(0, 0, 0));
        canvas_begin(&canvas, PICTURE_WIDTH, PICTURE_HEIGHT);
        draw_hud(&canvas, scene, renderer);
        uint8_t *pixels = read_picture();
        assert_int_equal(danger_pixels(pixels, true) > 0, CASES[i].above);
        assert_int_equal(danger_pixels(pixels, false) > 0, CASES[i].below);
        free(pixels);
        renderer_destroy(renderer);
        scene_destroy(scene);
        match_free(&match);
        space_destroy(space);
    }
    canvas_free(&canvas);
    close_offscreen_gl(&gl);
}

RUN_TESTS(
    cmocka_unit_test(the_warning_sign_is_on_the_side_of_the_rival_whether_or_not_that_is_in_sight),
    cmocka_unit_test(a_dot_on_the_way_ahead_counts_as_covering_it_and_a_caption_fades_out_of_it),
    cmocka_unit_test(panels_blend_the_same_on_two_frames_of_one_tick),
    cmocka_unit_test(the_minimap_has_no_hole_in_a_window_of_1280_by_720))
