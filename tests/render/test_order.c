// The player's head reads first, then danger, food, land and floor, whatever colours they can see.
#include "render_support/offscreen_gl.h"
#include "rules/land.h"

enum { WIDTH = 768, HEIGHT = 432, WINDOW = 26, SIDE = 40, GREYSCALE = 1 };

// Each takes linear RGB to what is seen. The last three are Machado, Oliveira and Fernandes's
// (2009).
static const struct {
    const char *name;
    vec3s rows[3];
} VISIONS[] = {
    {"full colour", {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}},
    {"greyscale",
     {{{0.213f, 0.715f, 0.072f}}, {{0.213f, 0.715f, 0.072f}}, {{0.213f, 0.715f, 0.072f}}}},
    {"protanopia",
     {{{0.152f, 1.053f, -0.205f}}, {{0.115f, 0.786f, 0.099f}}, {{-0.004f, -0.048f, 1.052f}}}},
    {"deuteranopia",
     {{{0.367f, 0.861f, -0.228f}}, {{0.280f, 0.673f, 0.047f}}, {{-0.012f, 0.043f, 0.969f}}}},
    {"tritanopia",
     {{{1.256f, -0.077f, -0.179f}}, {{-0.078f, 0.931f, 0.148f}}, {{0.005f, 0.691f, 0.304f}}}},
};

// These are the head, a rival's body, food, a corner of the player's land, and bare floor.
static const vec2s PLACES[] = {
    {{20.5f, 20.5f}}, {{21.5f, 25.5f}}, {{23.5f, 15.5f}}, {{18, 15}}, {{17.5f, 30.5f}}};

static vec3s seen(const uint8_t *pixel, int vision) {
    vec3s linear = colour_from_screen((unsigned)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]));
    const vec3s *rows = VISIONS[vision].rows;
    vec3s mixed = v3(dot3(rows[0], linear), dot3(rows[1], linear), dot3(rows[2], linear));
    return glms_vec3_sqrt(glms_vec3_clamp(mixed, 0, 1));
}

static ivec2s pixel_at(const Scene *scene, vec2s point) {
    vec4s clip = glms_mat4_mulv(scene_view_projection(scene, (float)WIDTH / HEIGHT),
                                shape_frame(scene->shape, point).col[3]);
    return (ivec2s){{(int)((0.5f + 0.5f * clip.x / clip.w) * WIDTH),
                     (int)((0.5f + 0.5f * clip.y / clip.w) * HEIGHT)}};
}

// The eye is drawn by edges, so this adds up the steps between pixels round a point of the map.
static float strength_at(const uint8_t *pixels, const Scene *scene, vec2s point, int vision) {
    int left = pixel_at(scene, point).x - WINDOW;
    int bottom = pixel_at(scene, point).y - WINDOW;
    assert_in_range(left, 0, WIDTH - 2 * WINDOW - 2);
    assert_in_range(bottom, 0, HEIGHT - 2 * WINDOW - 2);
    float sum = 0;
    for (int y = bottom; y < bottom + 2 * WINDOW; y++) {
        for (int x = left; x < left + 2 * WINDOW; x++) {
            const uint8_t *pixel = pixels + 4 * ((size_t)y * WIDTH + (size_t)x);
            sum += glms_vec3_distance2(seen(pixel, vision),
                                       seen(pixel + (size_t)8 * (WIDTH + 1), vision));
        }
    }
    return sum;
}

static void set_match(Match *match, Space *space, Mode mode, int colour) {
    match_init(match, space, 2);
    match_set_mode(match, mode, (MatchOptions){0});
    match_apply_event(match, &(Event){EVENT_ROUND_START, 0, .ticks = 1000});
    space->map.start_length = 8;
    add_snake(match, 0, map_cell(&space->map, 14, 20), SIDE_EAST);
    add_snake(match, 1, map_cell(&space->map, 18, 25), SIDE_EAST);
    match->players[0].profile.colour = colour;
    match->players[1].profile.colour = (colour + 5) % COLOUR_COUNT;
    for (int tick = 0; tick < 6 * TICKS_PER_STEP; tick++) {
        match_play_tick(match);
    }
    world_add_food(&match->world, map_cell(&space->map, 23, 15));
    for (int cell = 0; mode == MODE_TERRITORY && cell < 25; cell++) {
        land_give(&match->world, map_cell(&space->map, 13 + cell % 5, 10 + cell / 5), 0);
    }
}

// Stays at one address.
typedef struct {
    OffscreenGl gl;
    Target target;
    Space *space;
    Match match;
    // These are NULL until it has been drawn.
    Scene *scene;
    uint8_t *pixels;
} Picture;

static void picture_init(Picture *picture, Mode mode, int colour) {
    *picture = (Picture){.space = open_space(TOPOLOGY_PLANE, SIDE, SIDE, "")};
    open_offscreen_gl(&picture->gl);
    picture->target = target_deep(WIDTH, HEIGHT, 1);
    set_match(&picture->match, picture->space, mode, colour);
}

static void picture_draw(Picture *picture) {
    picture->scene = scene_create(&picture->match);
    SceneMoment moment = {.seconds = 1, .pace = 1};
    moment.player_time = moment.confirmed_time = (double)picture->match.world.tick;
    scene_update(picture->scene, &moment);
    scene_update(picture->scene, &moment);
    Renderer *renderer = renderer_create(&picture->gl.gpu, picture->scene, quality_of(QUALITY_LOW));
    renderer_draw(renderer, picture->scene, &picture->target);
    picture->pixels = target_read(&picture->target);
    renderer_destroy(renderer);
}

static void picture_free(Picture *picture) {
    free(picture->pixels);
    scene_destroy(picture->scene);
    match_free(&picture->match);
    space_destroy(picture->space);
    target_free(&picture->target);
    close_offscreen_gl(&picture->gl);
}

TEST(the_order_holds_for_every_colour_of_snake_and_kind_of_sight) {
    for (int i = 0; i < 2 * COLOUR_COUNT; i++) {
        Mode mode = i < COLOUR_COUNT ? MODE_TERRITORY : MODE_ARENA;
        int colour = i % COLOUR_COUNT;
        // Where there is no land, its corner is bare floor.
        int places = COUNT_OF(PLACES) - (mode == MODE_ARENA ? 1 : 0);
        Picture picture;
        picture_init(&picture, mode, colour);
        picture_draw(&picture);
        for (int vision = 0; vision < COUNT_OF(VISIONS); vision++) {
            for (int place = 1; place < places; place++) {
                float stronger =
                    strength_at(picture.pixels, picture.scene, PLACES[place - 1], vision);
                float weaker = strength_at(picture.pixels, picture.scene, PLACES[place], vision);
                // A floor that failed to draw would be weaker than anything.
                if (weaker == 0 || stronger < 1.15f * weaker) {
                    fail_msg("mode %d, colour %d in %s: place %d has %.1f, and the one before %.1f",
                             mode, colour, VISIONS[vision].name, place, (double)weaker,
                             (double)stronger);
                }
            }
        }
        picture_free(&picture);
    }
}

static float grey_at(const Picture *picture, vec2s point) {
    ivec2s at = pixel_at(picture->scene, point);
    return seen(picture->pixels + 4 * ((size_t)at.y * WIDTH + (size_t)at.x), GREYSCALE).x;
}

TEST(a_halo_parts_the_players_snake_from_its_own_land_on_both_sides) {
    Picture picture;
    picture_init(&picture, MODE_TERRITORY, 0);
    for (int cell = 0; cell < 49; cell++) {
        land_give(&picture.match.world, map_cell(&picture.space->map, 14 + cell % 7, 17 + cell / 7),
                  0);
    }
    picture_draw(&picture);
    for (int side = -1; side <= 1; side += 2) {
        float beside = grey_at(&picture, v2(17.5f, 20.5f + 0.56f * (float)side));
        float land = grey_at(&picture, v2(17.5f, 20.5f + 2 * (float)side));
        assert_at_most(1.1f * land, beside);
    }
    picture_free(&picture);
}

// Food, triggers, tongues and a boost all move by the clock alone.
TEST(with_reduced_motion_nothing_moves_while_the_match_stands_still) {
    OffscreenGl gl;
    open_offscreen_gl(&gl);
    for (int reduced = 0; reduced < 2; reduced++) {
        SceneFixture fixture;
        scene_fixture_init(&fixture, space_from_text("[tiles]\n.....T...\n.....*...\n....K....\n"));
        fixture.reduced_motion = reduced;
        world_serve_map_food(&fixture.match.world);
        scene_fixture_place(&fixture, 2, 1, SIDE_EAST, false);
        scene_fixture_settle(&fixture);
        fixture.scene->poses[0].boost = 1;
        Renderer *renderer = renderer_create(&gl.gpu, fixture.scene, quality_of(QUALITY_LOW));
        renderer_draw(renderer, fixture.scene, &gl.target);
        uint8_t *first = target_read(&gl.target);
        bool moved = false;
        for (int frame = 0; frame < 6; frame++) {
            fixture.scene->clock += 0.41;
            renderer_draw(renderer, fixture.scene, &gl.target);
            uint8_t *later = target_read(&gl.target);
            if (memcmp(first, later, PICTURE_BYTES) != 0) {
                moved = true;
            }
            free(later);
        }
        assert_int_equal(moved, !reduced);
        free(first);
        renderer_destroy(renderer);
        scene_fixture_free(&fixture);
    }
    close_offscreen_gl(&gl);
}

static int red_pixels_in(const uint8_t *pixels) {
    int count = 0;
    for (const uint8_t *pixel = pixels; pixel < pixels + PICTURE_BYTES; pixel += 4) {
        if (pixel[0] > 100 && pixel[0] > 2 * pixel[1] && pixel[0] > 2 * pixel[2]) {
            count++;
        }
    }
    return count;
}

TEST(a_wall_a_gap_or_an_edge_is_red_only_where_it_kills) {
    static const Tile TILES[] = {TILE_WALL, TILE_GLASS, TILE_GAP, TILE_FLOOR};
    static uint8_t pixels[PICTURE_BYTES];
    OffscreenGl gl;
    open_offscreen_gl(&gl);
    for (int i = 0; i < 2 * COUNT_OF(TILES); i++) {
        bool deadly = i % 2;
        Tile tile = TILES[i / 2];
        // A sphere has no edge, so there the tiles are all that can be red.
        Space *space = open_space(tile == TILE_FLOOR ? TOPOLOGY_PLANE : TOPOLOGY_SPHERE, 24, 24,
                                  deadly ? "edges = deadly\n" : "");
        for (int y = 8; y < 16; y++) {
            space->map.tiles[map_cell(&space->map, 20, y)] = (uint8_t)tile;
        }
        SceneFixture fixture;
        scene_fixture_init(&fixture, space);
        scene_fixture_place(&fixture, 17, 12, SIDE_EAST, false);
        fixture.reduced_motion = true;
        scene_fixture_settle(&fixture);
        Renderer *renderer = renderer_create(&gl.gpu, fixture.scene, quality_of(QUALITY_LOW));
        draw_and_read(&gl, renderer, fixture.scene, pixels);
        if (deadly) {
            assert_at_most(30, red_pixels_in(pixels));
        } else {
            assert_int_equal(red_pixels_in(pixels), 0);
        }
        renderer_destroy(renderer);
        scene_fixture_free(&fixture);
    }
    close_offscreen_gl(&gl);
}

RUN_TESTS(cmocka_unit_test(a_halo_parts_the_players_snake_from_its_own_land_on_both_sides),
          cmocka_unit_test(a_wall_a_gap_or_an_edge_is_red_only_where_it_kills),
          cmocka_unit_test(the_order_holds_for_every_colour_of_snake_and_kind_of_sight),
          cmocka_unit_test(with_reduced_motion_nothing_moves_while_the_match_stands_still))
