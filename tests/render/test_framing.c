// A quest opens with its board in the room that the HUD leaves for it, on every screen.
#include "render_support/hud_screens.h"
#include "rules/mode.h"
#include "scene_support/scene_fixture.h"
#include "support/simulation.h"
#include "ui/board_frame.h"
#include "ui/hud.h"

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

static void check_quest(const char *name, const HudScreen *screen) {
    Canvas canvas = {0};
    fit_canvas_to(&canvas, screen);
    float aspect = canvas.width / canvas.height;
    Hud hud = {0};
    HudOptions options = {.touch = screen->is_touched ? &QUEST_BUTTONS : NULL};
    Arena *arena = lone_arena(stock_space(name), (RoomSettings){.mode = MODE_QUEST, .seats = 1}, 0);
    Scene *scene = scene_create(&arena->referee.match);
    const Map *map = scene_map(scene);
    for (int second = 0; second < 4; second++) {
        Margins margins = hud_update(&hud, &canvas, scene, &options, 1);
        scene_update(scene, &(SceneMoment){.followed = 0,
                                           .seconds = 1,
                                           .pace = 1,
                                           .view = map->view,
                                           .aspect = aspect,
                                           .margins = margins});
    }
    InsideMap inside_map;
    inside_map_init(&inside_map, scene->match->world.space);
    InsideFrame *inside_frame = alloc_zeroed(1, sizeof *inside_frame);
    inside_frame_of_scene(inside_frame, &inside_map, scene, mount_of_scene(scene), aspect);
    Box stage = hud.layout.stage;
    float filled = 0;
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        vec2s at =
            canvas_from_clip(&canvas, clip_of(scene, inside_frame, cell_centre(map, cell), aspect));
        if (scene->is_flat_board) {
            BoardFrame frame = board_frame_in(&canvas, scene, stage);
            at = board_frame_middle(&frame, cell);
            for (int side = 0; side < SIDE_COUNT; side++) {
                Link link = space_link(scene->match->world.space, map->topology, cell, side);
                vec2s number =
                    board_frame_towards(&frame, cell, side, board_frame_reach(&frame, cell, side));
                assert_true(link.cell == CELL_NONE || box_holds(stage, number));
            }
        }
        if (!box_holds(stage, at)) {
            fail_msg("%s leaves its room on %s", name, screen->name);
        }
        vec2s offset = sub2(at, box_middle(stage));
        filled =
            fmaxf(filled, 2 * fmaxf(fabsf(offset.x) / stage.width, fabsf(offset.y) / stage.height));
    }
    if (filled < 0.55f) {
        fail_msg("%s fills only %.2f of its room on %s", name, (double)filled, screen->name);
    }
    free(inside_frame);
    inside_map_free(&inside_map);
    scene_destroy(scene);
    arena_destroy(arena);
}

TEST(boards_of_every_shape_are_framed) {
    static const char *const QUESTS[] = {
        "first-steps",      "first-fold",  "zip",        "three-folds", "looking-glass",
        "special-delivery", "switchboard", "four-faces", "last-fold",   "drag-act"};
    for (int i = 0; i < COUNT_OF(QUESTS); i++) {
        for (int screen = 0; screen < HUD_SCREEN_COUNT; screen++) {
            check_quest(QUESTS[i], &HUD_SCREENS[screen]);
        }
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
