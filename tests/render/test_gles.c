// The renderer's one code path, on the OpenGL that browsers and phones have.
#include "render_support/offscreen_gl.h"
#include "ui/hud.h"

// Between them they use every program: portals, screens and glass; rock; and both kinds of floor.
static const struct {
    const char *map;
    View view;
    QualityLevel quality;
} SHOTS[] = {
    {"palace", VIEW_SURFACE, QUALITY_LOW},      {"shift", VIEW_SURFACE, QUALITY_HIGH},
    {"palace", VIEW_UNFOLDED, QUALITY_LOW},     {"palace", VIEW_FIRST_PERSON, QUALITY_HIGH},
    {"cavern", VIEW_FIRST_PERSON, QUALITY_LOW}, {"palace", VIEW_RETRO, QUALITY_LOW}};

static bool awaits_rock(const CaveView *view) {
    int indices = 0;
    for (int i = 0; i < MOST_CHUNKS; i++) {
        indices += view->chunks[i].index_count;
    }
    return view->cave && indices == 0;
}

static void take_shot(OffscreenGl *gl, Canvas *canvas, int shot, uint8_t *pixels) {
    SceneFixture fixture;
    scene_fixture_init(&fixture, stock_space(SHOTS[shot].map));
    fixture.view = SHOTS[shot].view;
    world_serve_map_food(&fixture.match.world);
    scene_fixture_place(&fixture, 8, 13, SIDE_WEST, false);
    scene_fixture_settle(&fixture);
    // Eating it makes confetti.
    world_add_food(&fixture.match.world, map_cell(&fixture.space->map, 7, 13));
    // Long enough for a body to come out of the coil.
    for (int i = 0; i < 3; i++) {
        scene_fixture_advance(&fixture, 0.1f);
    }
    Renderer *renderer = renderer_create(&gl->gpu, fixture.scene, quality_of(SHOTS[shot].quality));
    // A screen is filled from the second picture on, and rock is built in the background.
    do {
        renderer_draw(renderer, fixture.scene, &gl->target);
    } while (awaits_rock(&renderer->inside.cave));
    renderer_draw(renderer, fixture.scene, &gl->target);
    canvas_begin(canvas, PICTURE_WIDTH, PICTURE_HEIGHT);
    Hud hud = {0};
    hud_update(&hud, canvas, fixture.scene, &(HudOptions){0}, 0);
    hud_draw(&hud, canvas, fixture.scene, renderer, &(HudOptions){0});
    glReadPixels(0, 0, PICTURE_WIDTH, PICTURE_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    renderer_destroy(renderer);
    scene_fixture_free(&fixture);
}

// Opening a context compiles and links every shader, and closing it checks for errors.
static uint8_t *take_shots(void (*open_gl)(OffscreenGl *)) {
    OffscreenGl gl;
    open_gl(&gl);
    Canvas canvas;
    Error error;
    assert_true(canvas_init(&canvas, &gl.gpu, &error));
    uint8_t *pixels = alloc_zeroed(COUNT_OF(SHOTS), PICTURE_BYTES);
    for (int shot = 0; shot < COUNT_OF(SHOTS); shot++) {
        take_shot(&gl, &canvas, shot, pixels + (size_t)shot * PICTURE_BYTES);
    }
    canvas_free(&canvas);
    close_offscreen_gl(&gl);
    return pixels;
}

TEST(opengl_es_draws_what_desktop_opengl_does) {
    uint8_t *desktop = take_shots(open_offscreen_gl);
    uint8_t *es = take_shots(open_offscreen_gles);
    for (int shot = 0; shot < COUNT_OF(SHOTS); shot++) {
        size_t at = (size_t)shot * PICTURE_BYTES;
        size_t next = (size_t)(shot + 1) % COUNT_OF(SHOTS) * PICTURE_BYTES;
        double changed = changed_share(desktop + at, es + at);
        print_message("%s, %s: %.5f\n", SHOTS[shot].map, VIEW_NAMES[SHOTS[shot].view], changed);
        assert_at_most(changed, 0.001);
        // Blank pictures would match too.
        assert_at_most(0.2, changed_share(es + at, es + next));
    }
    free(desktop);
    free(es);
}

TEST(no_shader_has_an_array_constructor_since_mali_drivers_reject_them) {
    for (const ShaderSource *source = SHADER_SOURCES; source->name; source++) {
        if (strstr((const char *)source->text, "](")) {
            fail_msg("%s has one", source->name);
        }
    }
}

RUN_TESTS(cmocka_unit_test(no_shader_has_an_array_constructor_since_mali_drivers_reject_them),
          cmocka_unit_test(opengl_es_draws_what_desktop_opengl_does))
