// Where the cards that point into the world are drawn, and what they say.
#include "render_support/offscreen_gl.h"
#include "ui/callouts.h"

// Stays at one address. The player's head is at 30,30 on a plane, and faces up the map.
typedef struct {
    OffscreenGl gl;
    Canvas canvas;
    Space *space;
    Match match;
    Scene *scene;
    Callouts callouts;
    // These are of the last card that was drawn.
    Text words;
    bool is_cut;
    Box box;
} Picture;

static void note_card(void *observer, const Mark *mark) {
    Picture *picture = observer;
    if (mark->kind == MARK_TEXT) {
        picture->words = text_of("%s", mark->text);
        picture->is_cut = mark->is_cut;
    } else if (mark->kind == MARK_BOX) {
        picture->box = mark->box;
    }
}

static void picture_init(Picture *picture, const char *settings) {
    *picture = (Picture){.space = open_space(TOPOLOGY_PLANE, 60, 60, settings)};
    open_offscreen_gl(&picture->gl);
    assert_true(canvas_init(&picture->canvas, &picture->gl.gpu, &(Error){0}));
    picture->canvas.observe = note_card;
    picture->canvas.observer = picture;
    match_init(&picture->match, picture->space, 2);
    match_apply_event(&picture->match, &(Event){EVENT_ROUND_START, 0, .ticks = 1000});
    add_snake(&picture->match, 0, map_cell(&picture->space->map, 30, 30), SIDE_NORTH);
}

static void add_rival(Picture *picture, int x, int y) {
    add_snake(&picture->match, 1, map_cell(&picture->space->map, x, y), SIDE_WEST);
    snprintf(picture->match.players[1].profile.name, NAME_CAPACITY, "Boa");
}

static void draw_next_picture(Picture *picture) {
    Canvas *canvas = &picture->canvas;
    target_begin(&picture->gl.target, v3(0, 0, 0));
    // In a picture as small as the target, letters would be held at their least size.
    canvas_begin(canvas, 4 * PICTURE_WIDTH, 4 * PICTURE_HEIGHT);
    HudLayout layout = {.stage = {0, 0, canvas->width, canvas->height}};
    WayAhead way = way_ahead_find(canvas, picture->scene, NULL);
    LabelSpace space = {.canvas = canvas, .scene = picture->scene, .layout = &layout, .way = &way};
    label_space_note_snakes(&space);
    callouts_draw_threat(&picture->callouts, &space);
    callouts_draw_wall(&picture->callouts, &space);
}

static void draw_callouts(Picture *picture, bool points_out_walls) {
    picture->scene = scene_create(&picture->match);
    SceneMoment moment = {.seconds = 1, .pace = 1, .points_out_walls = points_out_walls};
    scene_update(picture->scene, &moment);
    scene_update(picture->scene, &moment);
    draw_next_picture(picture);
}

// The card has the words, and is beside the cell, and not on it.
static void assert_beside(const Picture *picture, const char *words, int x, int y) {
    const Scene *scene = picture->scene;
    const Canvas *canvas = &picture->canvas;
    vec4s clip =
        glms_mat4_mulv(scene_view_projection(scene, canvas->width / canvas->height),
                       shape_frame(scene->shape, v2((float)x + 0.5f, (float)y + 0.5f)).col[3]);
    Box cell = box_round(canvas_from_clip(canvas, clip), v2(1, 1));
    assert_string_equal(picture->words.text, words);
    assert_in_range((int)gap_to_nearest(picture->box, &cell, 1), 8, 0.16f * canvas->height);
}

static void picture_free(Picture *picture) {
    scene_destroy(picture->scene);
    match_free(&picture->match);
    space_destroy(picture->space);
    canvas_free(&picture->canvas);
    close_offscreen_gl(&picture->gl);
}

TEST(a_far_rival_that_is_in_the_picture_has_only_a_sign_beside_it) {
    Picture picture;
    picture_init(&picture, "");
    add_rival(&picture, 17, 24);
    draw_callouts(&picture, false);
    assert_beside(&picture, "", 17, 24);
    picture_free(&picture);
}

TEST(the_warning_glides_when_another_part_of_its_rival_becomes_the_nearest) {
    Picture picture;
    picture_init(&picture, "");
    add_rival(&picture, 20, 24);
    draw_callouts(&picture, false);
    // The card starts above the rival's head, which must not lie in its way.
    picture.scene->threat.point = v2(23.5f, 22.5f);
    for (int frame = 0; frame < 60; frame++) {
        vec2s before = box_middle(picture.box);
        picture.scene->clock += 1.0 / 60;
        draw_next_picture(&picture);
        assert_at_most(length2(sub2(box_middle(picture.box), before)),
                       0.05f * picture.canvas.height);
    }
    assert_beside(&picture, "", 23, 22);
    picture_free(&picture);
}

TEST(a_rival_beyond_a_portal_is_warned_of_at_its_mouth) {
    Picture picture;
    picture_init(&picture, "portal = 35,28 E  0,55 W\n");
    add_rival(&picture, 3, 55);
    draw_callouts(&picture, false);
    assert_beside(&picture, "Boa, through here", 35, 28);
    picture_free(&picture);
}

TEST(at_a_portal_a_long_name_is_shortened_and_the_words_after_it_stay) {
    Picture picture;
    picture_init(&picture, "portal = 35,28 E  0,55 W\n");
    add_rival(&picture, 3, 55);
    snprintf(picture.match.players[1].profile.name, NAME_CAPACITY, "Boa Constrictor the Third");
    draw_callouts(&picture, false);
    assert_memory_equal(picture.words.text, "Boa Con", strlen("Boa Con"));
    assert_non_null(strstr(picture.words.text, "…, through here"));
    assert_false(picture.is_cut);
    picture_free(&picture);
}

TEST(a_wall_is_called_safe_only_for_a_newcomer) {
    for (int is_newcomer = 0; is_newcomer < 2; is_newcomer++) {
        Picture picture;
        picture_init(&picture, "");
        picture.space->map.tiles[map_cell(&picture.space->map, 33, 30)] = TILE_WALL;
        draw_callouts(&picture, is_newcomer);
        assert_int_equal(callouts_drew_wall(&picture.callouts, picture.scene), is_newcomer);
        if (is_newcomer) {
            assert_beside(&picture, "Walls and ponds are safe", 33, 30);
        } else {
            assert_string_equal(picture.words.text, "");
        }
        picture_free(&picture);
    }
}

TEST(advice_about_a_wall_gives_way_to_a_warning_with_a_name_but_not_to_a_sign) {
    static const struct {
        int x;
        bool has_advice;
    } RIVALS[] = {{28, false}, {26, false}, {20, true}};
    for (int i = 0; i < COUNT_OF(RIVALS); i++) {
        Picture picture;
        picture_init(&picture, "");
        picture.space->map.tiles[map_cell(&picture.space->map, 33, 30)] = TILE_WALL;
        add_rival(&picture, RIVALS[i].x, 30);
        draw_callouts(&picture, true);
        assert_int_equal(callouts_drew_wall(&picture.callouts, picture.scene),
                         RIVALS[i].has_advice);
        if (!RIVALS[i].has_advice) {
            assert_beside(&picture, "Boa", RIVALS[i].x, 30);
        }
        picture_free(&picture);
    }
}

TEST(advice_that_has_given_way_does_not_flash_back) {
    Picture picture;
    picture_init(&picture, "");
    picture.space->map.tiles[map_cell(&picture.space->map, 33, 30)] = TILE_WALL;
    draw_callouts(&picture, true);
    for (int closeness = 1; closeness >= 0; closeness--) {
        picture.scene->threat.closeness = (float)closeness;
        picture.scene->clock += 1.0 / 60;
        draw_next_picture(&picture);
        assert_false(callouts_drew_wall(&picture.callouts, picture.scene));
    }
    picture_free(&picture);
}

RUN_TESTS(
    cmocka_unit_test(advice_that_has_given_way_does_not_flash_back),
    cmocka_unit_test(advice_about_a_wall_gives_way_to_a_warning_with_a_name_but_not_to_a_sign),
    cmocka_unit_test(a_far_rival_that_is_in_the_picture_has_only_a_sign_beside_it),
    cmocka_unit_test(the_warning_glides_when_another_part_of_its_rival_becomes_the_nearest),
    cmocka_unit_test(a_rival_beyond_a_portal_is_warned_of_at_its_mouth),
    cmocka_unit_test(at_a_portal_a_long_name_is_shortened_and_the_words_after_it_stay),
    cmocka_unit_test(a_wall_is_called_safe_only_for_a_newcomer))
