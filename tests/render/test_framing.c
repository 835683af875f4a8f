// A quest opens with its board in the picture and clear of the minimap and the thumbs' buttons.
#include "panes/inside_frame.h"
#include "rules/mode.h"
#include "scene_support/scene_fixture.h"
#include "support/simulation.h"
#include "ui/hud.h"
#include "ui/touch_buttons.h"

// The board must lie between these two, on a canvas of this size.
typedef struct {
    Canvas canvas;
    float left;
    float right;
} Layout;

static vec4s clip_of(const Scene *scene, const InsideFrame *inside_frame, vec2s point,
                     float aspect) {
    if (scene->view == VIEW_SURFACE) {
        vec3s position = frame_position(shape_frame(scene->shape, point));
        return glms_mat4_mulv(scene_view_projection(scene, aspect), v4(position, 1));
    }
    return glms_mat4_mulv(
        inside_frame->projection,
        inside_frame_locate(inside_frame, inside_frame->unfolding.panes, point, 0));
}

static void check_quest(const char *name, const Layout *layout) {
    float aspect = layout->canvas.width / layout->canvas.height;
    Arena *arena = lone_arena(stock_space(name), (RoomSettings){.mode = MODE_QUEST, .seats = 1}, 0);
    Scene *scene = scene_create(&arena->referee.match);
    const Map *map = scene_map(scene);
    for (int second = 0; second < 3; second++) {
        scene_update(
            scene, &(SceneMoment){.followed = 0,
                                  .seconds = 1,
                                  .pace = 1,
                                  .view = map->view,
                                  .aspect = aspect,
                                  .margins = {.left = layout->left / layout->canvas.width,
                                              .right = 1 - layout->right / layout->canvas.width}});
    }
    InsideMap inside_map;
    inside_map_init(&inside_map, scene->match->world.space);
    InsideFrame *inside_frame = alloc_zeroed(1, sizeof *inside_frame);
    inside_frame_of_scene(inside_frame, &inside_map, scene, mount_of_scene(scene), aspect);
    float widest = 0;
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        vec4s clip = clip_of(scene, inside_frame, cell_centre(map, cell), aspect);
        assert_true(fabsf(clip.x) < clip.w && fabsf(clip.y) < clip.w);
        float x = layout->canvas.width / 2 * (1 + clip.x / clip.w);
        assert_true(x > layout->left && x < layout->right);
        widest = fmaxf(widest, fmaxf(fabsf(clip.x), fabsf(clip.y)) / clip.w);
    }
    // Nor is it a speck.
    assert_true(widest > (layout->canvas.foot > 0 ? 0.3f : 0.5f));
    free(inside_frame);
    inside_map_free(&inside_map);
    scene_destroy(scene);
    arena_destroy(arena);
}

TEST(boards_of_every_shape_are_framed) {
    static const char *const QUESTS[] = {"first-steps", "first-fold",    "zip",
                                         "three-folds", "looking-glass", "special-delivery",
                                         "switchboard", "four-faces",    "last-fold"};
    Layout desktop = {.canvas = {.width = 1280, .height = 720}};
    desktop.right = minimap_room(&desktop.canvas).x;
    // The arrows end 216 units from the left.
    Layout sideways = {
        .canvas = {.width = 794, .height = 360, .foot = 124}, .left = 216, .right = 794 - 216};
    for (int i = 0; i < COUNT_OF(QUESTS); i++) {
        check_quest(QUESTS[i], &desktop);
        check_quest(QUESTS[i], &sideways);
    }
}

TEST(a_quest_of_rooms_and_portals_is_framed_round_the_room_that_the_snake_is_in) {
    SceneFixture fixture;
    scene_fixture_init(&fixture,
                       space_from_text("view = unfolded\nportal = 2,0 E 4,0 W 3\n[tiles]\n"
                                       "...x.......\n...x.......\n...x......."));
    for (int x = 1; x <= 7; x += 6) {
        scene_fixture_place(&fixture, x, 1, SIDE_NORTH, false);
        scene_fixture_settle(&fixture);
        Framing framing =
            framing_of_board(&fixture.space->map, scene_fixture_pose(&fixture), 1, v2(1, 1));
        assert_near(framing.centre.x, x == 1 ? 2 : 7, 1e-4);
    }
    scene_fixture_free(&fixture);
}

RUN_TESTS(
    cmocka_unit_test(boards_of_every_shape_are_framed),
    cmocka_unit_test(a_quest_of_rooms_and_portals_is_framed_round_the_room_that_the_snake_is_in))
