// What each tool draws.
#include "document/tools.h"
#include "mapfile/map_text.h"
#include "support/fixtures.h"

typedef struct {
    Document document;
    Tools tools;
} Bench;

static Bench *bench_of(const char *keys, const char *rows) {
    Bench *bench = alloc_zeroed(1, sizeof *bench);
    Text text = text_of("%s\n[tiles]\n%s", keys, rows);
    for (char *slash = NULL; (slash = strchr(text.text, '/'));) {
        *slash = '\n';
    }
    Map map;
    assert_true(map_parse_unchecked("", text.text, strlen(text.text), &map, &(Error){0}));
    bench->document = document_of(&map);
    bench->tools = tools_for(&bench->document);
    return bench;
}

static void bench_free(Bench *bench) {
    tools_free(&bench->tools);
    document_free(&bench->document);
    free(bench);
}

static void drag(Bench *bench, vec2s from, vec2s to) {
    assert_true(tools_press(&bench->tools, (ToolPress){from, .reach = 0.4f}));
    tools_drag(&bench->tools, to);
    tools_release(&bench->tools);
}

static void drag_cells(Bench *bench, Spot from, Spot to) {
    drag(bench, v2((float)from.x + 0.5f, (float)from.y + 0.5f),
         v2((float)to.x + 0.5f, (float)to.y + 0.5f));
}

static void assert_rows(const Bench *bench, const char *rows) {
    const Map *map = &bench->document.committed;
    Text found = {0};
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        text_append(&found, "%s%c", cell > 0 && map_x(map, cell) == 0 ? "/" : "",
                    TILE_LETTERS[map->tiles[cell]]);
    }
    assert_string_equal(found.text, rows);
}

static void assert_portals(const Bench *bench, const char *portals) {
    const Map *map = &bench->document.committed;
    Text found = {0};
    for (const Portal *portal = map->portals; portal < map->portals + map->portal_count; portal++) {
        const PortalEnd *ends = portal->ends;
        text_append(&found, "(%d,%d%c %d,%d%c %d%s)", ends[0].x, ends[0].y,
                    SIDE_LETTERS[ends[0].side], ends[1].x, ends[1].y, SIDE_LETTERS[ends[1].side],
                    portal->width, portal->mirror ? " mirror" : "");
    }
    assert_string_equal(found.text, portals);
}

TEST(a_stroke_goes_on_through_a_seam_or_a_portal_and_stops_at_a_closed_edge) {
    static const char *const CASES[][2] = {
        {"topology = plane", "..xx/..../..../...."},
        {"topology = torus", "xxxx/..../..../...."},
        {"topology = klein", "..xx/..../..../xx.."},
        {"topology = sphere", "..xx/..../..../..xx"},
        {"portal = 2,0 E 1,3 S", "..x./.x../.x../.x.."},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        for (Tool tool = TOOL_BRUSH; tool <= TOOL_LINE; tool++) {
            Bench *bench = bench_of(CASES[i][0], "..../..../..../....");
            tools_choose(&bench->tools, tool);
            drag_cells(bench, (Spot){2, 0}, (Spot){5, 0});
            assert_rows(bench, CASES[i][1]);
            bench_free(bench);
        }
    }
}

TEST(the_unrolled_map_agrees_with_the_links_wherever_a_pen_wanders) {
    Random random = {1};
    for (Topology topology = TOPOLOGY_SPHERE; topology <= TOPOLOGY_PROJECTIVE; topology++) {
        Bench *bench = bench_of("", "....../....../....../......");
        Map *map = &bench->document.map;
        map->topology = topology;
        Paint paint = {map, document_links(&bench->document), .tile = TILE_WALL};
        Pen pen = pen_put_down(&paint, (Spot){1, 1});
        for (int i = 0; i < 200; i++) {
            Spot to = {random_below(&random, 41) - 20, random_below(&random, 41) - 20};
            pen_move(&pen, &paint, to);
            Cell cell = unrolled_cell(map, to);
            assert_int_equal(cell, map_cell(map, pen.place.x, pen.place.y));
            Spot back = spot_at(unrolled_nearest(map, cell_centre(map, cell),
                                                 v2((float)to.x + 0.5f, (float)to.y + 0.5f)));
            assert_true(back.x == to.x && back.y == to.y);
        }
        bench_free(bench);
    }
}

TEST(a_rectangle_and_a_fill_cross_seams_and_a_fill_crosses_portals) {
    Bench *bench = bench_of("topology = klein", "..../..../..../....");
    tools_choose(&bench->tools, TOOL_RECTANGLE);
    drag_cells(bench, (Spot){3, 0}, (Spot){4, 1});
    assert_rows(bench, "...x/...x/x.../x...");
    tools_choose(&bench->tools, TOOL_FILL);
    tools_choose_tile(&bench->tools, TILE_GLASS);
    drag_cells(bench, (Spot){3, 0}, (Spot){3, 0});
    assert_rows(bench, "...=/...=/=.../=...");
    bench_free(bench);

    bench = bench_of("portal = 0,0 N 4,2 S", ".x.x./.x.x./.x.x.");
    tools_choose(&bench->tools, TOOL_FILL);
    tools_choose_tile(&bench->tools, TILE_FOOD);
    drag_cells(bench, (Spot){0, 1}, (Spot){0, 1});
    assert_rows(bench, "*x.x*/*x.x*/*x.x*");
    bench_free(bench);
}

TEST(a_piece_is_picked_dragged_and_tapped_away) {
    Bench *bench = bench_of("par = 4", "g../.../...");
    tools_choose(&bench->tools, TOOL_PICK);
    drag_cells(bench, (Spot){0, 0}, (Spot){0, 0});
    assert_int_equal(bench->document.map.par, 4);
    drag_cells(bench, (Spot){0, 0}, (Spot){2, 1});
    assert_rows(bench, ".../..g/...");
    assert_int_equal(bench->document.map.par, 0);
    drag_cells(bench, (Spot){2, 1}, (Spot){2, 1});
    assert_rows(bench, ".../.../...");
    bench_free(bench);
}

TEST(symmetry_repeats_tiles_and_portals) {
    static const char *const ROWS[SYMMETRY_COUNT] = {".x../..../..../....", ".xx./..../..../....",
                                                     ".x../..../..../.x..", ".xx./..../..../.xx.",
                                                     ".x../..../..../..x.", ".x../...x/x.../..x."};
    for (int symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++) {
        Bench *bench = bench_of("", "..../..../..../....");
        bench->tools.symmetry = (Symmetry)symmetry;
        drag_cells(bench, (Spot){1, 0}, (Spot){1, 0});
        assert_rows(bench, ROWS[symmetry]);
        bench_free(bench);
    }
    Bench *bench = bench_of("", "....../....../....../......");
    bench->tools.symmetry = SYMMETRY_LEFT_RIGHT;
    tools_choose(&bench->tools, TOOL_PORTAL);
    drag(bench, v2(0.5f, 0.1f), v2(1.9f, 2.5f));
    tools_edit(&bench->tools, EDIT_WIDEN);
    assert_portals(bench, "(0,0N 1,2E 2)(4,0N 4,2W 2)");
    tools_edit(&bench->tools, EDIT_DELETE);
    assert_portals(bench, "");
    bench_free(bench);
}

TEST(a_selection_moves_turns_and_mirrors_with_its_portal_and_spares_what_it_passes_over) {
    Bench *bench = bench_of("portal = 0,0 N 1,0 E", "xg.*./x..../...../.....");
    tools_choose(&bench->tools, TOOL_SELECT);
    drag_cells(bench, (Spot){0, 0}, (Spot){1, 1});
    drag_cells(bench, (Spot){0, 0}, (Spot){2, 0});
    assert_rows(bench, "..xg./..x../...../.....");
    drag_cells(bench, (Spot){2, 0}, (Spot){0, 2});
    assert_rows(bench, "...*./...../xg.../x....");
    tools_edit(&bench->tools, EDIT_TURN);
    assert_rows(bench, "...*./...../xx.../.g...");
    assert_portals(bench, "(1,2E 1,3S 1)");
    tools_edit(&bench->tools, EDIT_DUPLICATE);
    tools_edit(&bench->tools, EDIT_MIRROR);
    assert_rows(bench, "...*./...../xxxx./.gg..");
    tools_edit(&bench->tools, EDIT_CUT);
    tools_paste(&bench->tools, (Spot){0, 0});
    assert_rows(bench, "xx.*./g..../xx.../.g...");
    assert_portals(bench, "(1,2E 1,3S 1)(0,0W 0,1S 1)");
    bench_free(bench);
}

TEST(a_selection_takes_one_end_of_a_portal_along_and_leaves_the_other) {
    Bench *bench = bench_of("portal = 4,3 S 0,0 E", "...../...../...../.....");
    tools_choose(&bench->tools, TOOL_SELECT);
    drag_cells(bench, (Spot){0, 0}, (Spot){1, 1});
    drag_cells(bench, (Spot){0, 0}, (Spot){2, 1});
    assert_portals(bench, "(4,3S 2,1E 1)");
    tools_edit(&bench->tools, EDIT_MIRROR);
    assert_portals(bench, "(4,3S 3,1W 1 mirror)");
    bench_free(bench);
}

TEST(a_portal_is_made_by_a_drag_or_two_taps_and_changed_by_its_handles) {
    Bench *bench = bench_of("", "....../...x../....../....../......");
    tools_choose(&bench->tools, TOOL_PORTAL);
    // The second end is on a wall, so it goes to the floor that faces it.
    drag(bench, v2(0.5f, -0.2f), v2(3.1f, 1.5f));
    assert_portals(bench, "(0,0N 2,1E 1)");
    const Map *map = &bench->document.map;
    drag(bench, portal_width_handle(map->portals, 0), v2(3.3f, 0));
    assert_portals(bench, "(0,0N 2,1E 3)");
    drag(bench, portal_mirror_handle(map->portals), portal_mirror_handle(map->portals));
    drag(bench, v2(3, 2.5f), v2(5.9f, 4.5f));
    assert_portals(bench, "(0,0N 5,2E 3 mirror)");
    drag(bench, v2(1.5f, 4.9f), v2(1.5f, 4.9f));
    drag(bench, v2(0.1f, 3.5f), v2(0.1f, 3.5f));
    assert_portals(bench, "(0,0N 5,2E 3 mirror)(1,4S 0,3W 1)");
    // A side cannot be in two.
    drag(bench, v2(3.5f, 4.9f), v2(1.5f, 0.1f));
    assert_int_equal(map->portal_count, 2);
    bench_free(bench);
}

TEST(scenery_is_dragged_along_a_side_and_tapped_away) {
    Bench *bench = bench_of("", "..../..../....");
    const Map *map = &bench->document.map;
    tools_choose(&bench->tools, TOOL_ARCH);
    drag(bench, v2(2.5f, 1.9f), v2(0.5f, 2.2f));
    assert_int_equal(map->fixture_count, 1);
    Fixture arch = map->fixtures[0];
    assert_true(arch.kind == FIXTURE_ARCH && arch.place.x == 0 && arch.place.y == 1 &&
                arch.place.side == SIDE_SOUTH && arch.width == 3);
    drag(bench, v2(1.5f, 2.1f), v2(1.5f, 2.1f));
    assert_int_equal(map->fixture_count, 0);
    bench_free(bench);
}

TEST(resizing_cuts_off_and_does_not_wrap) {
    Bench *bench =
        bench_of("topology = torus\nportal = 0,0 N 1,1 N\nportal = 1,0 N 2,2 S", "xg./.*./..=");
    Map resized = map_resized(&bench->document.map, 3, 4, (Spot){-1, 1});
    document_replace(&bench->document, &resized);
    assert_rows(bench, ".../g../*../.=.");
    assert_portals(bench, "(0,1N 1,3S 1)");
    assert_int_equal(bench->document.map.topology, TOPOLOGY_TORUS);
    bench_free(bench);
}

RUN_TESTS(cmocka_unit_test(a_stroke_goes_on_through_a_seam_or_a_portal_and_stops_at_a_closed_edge),
          cmocka_unit_test(the_unrolled_map_agrees_with_the_links_wherever_a_pen_wanders),
          cmocka_unit_test(a_rectangle_and_a_fill_cross_seams_and_a_fill_crosses_portals),
          cmocka_unit_test(a_piece_is_picked_dragged_and_tapped_away),
          cmocka_unit_test(symmetry_repeats_tiles_and_portals),
          cmocka_unit_test(
              a_selection_moves_turns_and_mirrors_with_its_portal_and_spares_what_it_passes_over),
          cmocka_unit_test(a_selection_takes_one_end_of_a_portal_along_and_leaves_the_other),
          cmocka_unit_test(a_portal_is_made_by_a_drag_or_two_taps_and_changed_by_its_handles),
          cmocka_unit_test(scenery_is_dragged_along_a_side_and_tapped_away),
          cmocka_unit_test(resizing_cuts_off_and_does_not_wrap))
