// The HUD over the world.
#include "render_support/offscreen_gl.h"
#include "ui/hud.h"

static uint8_t *read_picture(void) {
    uint8_t *pixels = alloc_zeroed(PICTURE_BYTES, 1);
    glReadPixels(0, 0, PICTURE_WIDTH, PICTURE_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return pixels;
}

// Measures a spot on the score's panel that has no text.
static int panel_brightness(const uint8_t *pixels) {
    const uint8_t *pixel = pixels + 4 * ((PICTURE_HEIGHT - 8) * PICTURE_WIDTH + 47);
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
            hud_draw(&canvas, fixture.scene,
                     (HudOptions){.own = 0,
                                  .minimap = renderer->resources.flat_maps.minimap.texture,
                                  .inside_frame = &renderer->inside.inside_frame});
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
    enum { LEFT = 1080, BOTTOM = 70, SIDE = 150 };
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
    hud_draw(&canvas, fixture.scene,
             (HudOptions){.own = 0, .minimap = renderer->resources.flat_maps.minimap.texture});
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

RUN_TESTS(cmocka_unit_test(panels_blend_the_same_on_two_frames_of_one_tick),
          cmocka_unit_test(the_minimap_has_no_hole_in_a_window_of_1280_by_720))
