// Map files, as people save them and as they get them wrong.
#include "mapfile/map_text.h"
#include "support/fixtures.h"

static const char CLEAN[] = "version = 1\nname = Café = #1\nkind = arena\ntopology = klein\n"
                            "edges = deadly\nlength = 4\npull = no\nportal = 1,1 N 3,1 E 2 mirror\n"
                            "[tiles]\n_.x=\n.@T*\n____\n..__\n";

static void assert_reads_as(const char *text, const char *canonical) {
    Space *space = space_from_text(text);
    Bytes written = {0};
    map_write_canonical(&space->map, &written);
    bytes_put_fixed(&written, 0, 1);
    assert_string_equal(written.data, canonical);
    bytes_free(&written);
    space_destroy(space);
}

TEST(an_untidy_file_is_the_same_map) {
    assert_reads_as(CLEAN, CLEAN);
    assert_reads_as(
        "\xEF\xBB\xBF\r\n  # a comment\r\n\tNAME\t=  Café = #1 \t\r\nTopology=KLEIN\r\n"
        " edges = Deadly\r\nlength =4\r\nPull= NO\r\nportal = 1 , 1\tn  3,\t1 e 2 MIRROR\r\n"
        "\r\n [Tiles] \r\n\r\n \r\n .X=  \r\n.@t*\t\r\n\r\n..\r\n\r\n  ",
        CLEAN);
}

TEST(no_break_spaces_from_a_web_page_count_as_spaces_in_keys_and_settings) {
    assert_reads_as("name\u00A0= a\u00A0b\nlength\u00A0=\u00A04\u00A0\n[tiles]\n...\n...\n...\n",
                    "version = 1\nname = a\u00A0b\nkind = arena\ntopology = plane\nedges = slide\n"
                    "length = 4\npull = yes\n[tiles]\n...\n...\n...\n");
}

TEST(a_file_is_written_in_the_current_version_and_keeps_its_identity) {
    Space *space = space_from_text(CLEAN);
    Bytes file = {0};
    map_write(&space->map, &file);
    bytes_put_fixed(&file, 0, 1);
    Text expected = text_of("version = 2%s", strchr(CLEAN, '\n'));
    assert_string_equal(file.data, expected.text);
    assert_reads_as((char *)file.data, CLEAN);
    bytes_free(&file);
    space_destroy(space);
}

// Stored records are found by the hash of this text.
TEST(the_canonical_text_has_version_2_only_if_it_needs_folds) {
    const char *fixed = "version = 2\nname = m\nkind = arena\ntopology = plane\nedges = slide\n"
                        "length = 3\npull = yes\nfolds = no\n[tiles]\n...\n...\n...\n";
    assert_reads_as("name = m\nfolds = no\n[tiles]\n...\n...\n...\n", fixed);
    const char *usual = "version = 1\nname = m\nkind = arena\ntopology = plane\nedges = slide\n"
                        "length = 3\npull = yes\n[tiles]\n...\n...\n...\n";
    assert_reads_as("version = 2\nname = m\nfolds = yes\n[tiles]\n...\n...\n...\n", usual);
}

TEST(only_the_tiles_are_required) {
    assert_reads_as("[tiles]\n...\n...\n...",
                    "version = 1\nname = test\nkind = arena\ntopology = plane\nedges = slide\n"
                    "length = 3\npull = yes\n[tiles]\n...\n...\n...\n");
}

#define GRID "[tiles]\n...\n...\n...\n"

static void assert_refused(const char *text, size_t size, const char *start) {
    Map map;
    Error error;
    assert_false(map_parse("m", text, size, &map, NULL, &error));
    if (strncmp(error.text, start, strlen(start)) != 0) {
        fail_msg("\"%s\" does not start with \"%s\"", error.text, start);
    }
}

TEST(an_error_names_its_line_and_cause) {
    static const char *const CASES[][2] = {
        {"", "m:1: the map has no [tiles]"},
        {"\ncolour = red\n" GRID, "m:2: unknown key 'colour'"},
        {"name = a\r\nNAME = b\r\n" GRID, "m:2: repeated key 'name'"},
        {"topology = donut\n" GRID, "m:1: unknown topology 'donut'"},
        {"kind = quest\ncutting = yes\nlength = 64\n[tiles]\n@@g\n*..\n...",
         "m:4: with cutting, the snakes' lengths and the food add up to at most 128"},
        {"version = 4\n" GRID, "m:1: unknown version '4'"},
        {"field = x - 99\nfolds = yes\n" GRID, "m:2: a map with rooms or a field cannot be folded"},
        {"length = 0\n" GRID, "m:1: length is a whole number"},
        {"length = 99999999999999999999\n" GRID, "m:1: length is a whole number"},
        {"name = \x1B[31m\n" GRID, "m:1: the name must be UTF-8"},
        {"\x1B[31m = 1\n" GRID, "m:1: unknown key '\xEF\xBF\xBD[31m'"},
        {"...\n", "m:1: expected 'key = value'"},
        {"\nfield = sin(x\n" GRID, "m:2: bad field: expected ')' at the end"},
        {"field = 2x\n" GRID, "m:1: bad field: expected one of + - * / ^ at 'x'"},
        {"field = log(x)\n" GRID, "m:1: bad field: unknown word 'log'"},
        {"field = sqrt(-x)\n" GRID, "m:1: bad field: it has no finite value in cell 0,0"},
        {"field = 1\n" GRID, "m:1: the field's rock covers the whole floor"},
        {"threshold = 1\n" GRID, "m:1: this setting needs a field"},
        {"rooms = 4\n" GRID, "m:1: a 3x3 grid does not divide"},
        {"rooms = 3\n" GRID, "m:1: either 3 or 5 rooms must meet"},
        {"rooms = 3\nportal = 0,0 N 0,2 S 2\n" GRID, "m:2: in a map of rooms, each portal end"},
        {"screen = 2,0 N 2\n" GRID, "m:1: the screen at 2,0 is not inside"},
        {"arch = 2,0\n" GRID, "m:1: a screen or an arch is"},
        {"portal = 0,0 N 1,1\n" GRID, "m:1: a portal is"},
        {"portal = 0,0 N 1,1 N 1 mirrored\n" GRID, "m:1: a portal is"},
        {"portal = 0,0 N 1,1 N 0\n" GRID, "m:1: a portal's width"},
        {"\nportal = 0,0 N 2,1 N 2\n" GRID, "m:2: the portal end at 2,1 is not inside"},
        {"portal = 0,0 N 4294967297,1 N\n" GRID, "m:1: the portal end at"},
        {"portal = 0,0 N 1,0 N 2\n" GRID, "m:1: side N of 1,0 is in two portal ends"},
        {"[tiles]\n...\n# note\n...\n", "m:3: unknown tile '#' in column 1"},
        {"[tiles]\n...\n.é.\n...\n", "m:3: unknown tile 'é' in column 2"},
        {"\n[tiles]\n...\n...\n", "m:2: the grid is 3x2"},
        {"topology = sphere\n" GRID, "m:2: the grid is 3x3; a map that can become a sphere"},
        {"[tiles]\n..S.\n....\n....\n", "m:1: the grid is 4x3; a map that can become a sphere"},
        {"kind = quest\n[tiles]\n..g\n...\n...\n", "m:2: a quest needs a spawn"},
        {"kind = quest\n[tiles]\n..@\n...\n...\n", "m:2: a quest needs a goal"},
        {"kind = quest\n[tiles]\ng.@\n.d.\n...\n", "m:2: a door (d) needs a target"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        assert_refused(CASES[i][0], strlen(CASES[i][0]), CASES[i][1]);
    }
    assert_refused("\xFF\xFE[\0t\0", 6, "m:1: the file has a zero byte");
}

TEST(a_grid_past_the_limit_is_refused) {
    Bytes text = {0};
    bytes_print(&text, "[tiles]\n");
    for (int row = 0; row <= MAP_LARGEST_SIDE; row++) {
        bytes_print(&text, "...\n");
    }
    assert_refused((const char *)text.data, text.size, "m:1: the grid is 3x1025");
    bytes_free(&text);
}

TEST(tiles_of_the_other_kind_are_floor_with_a_warning) {
    static const char *const CASES[][2] = {
        {"[tiles]\n...\n.b.\n...\n", "m:3: warning: quest tiles in an arena are floor"},
        {"[tiles]\n...\n.<.\n...\n", "m:3: warning: quest tiles in an arena are floor"},
        {"cutting = yes\n" GRID, "m:1: warning: in an arena, cutting is a setting of the room"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Map map;
        MapWarnings warnings = {0};
        Error error;
        assert_true(map_parse("m", CASES[i][0], strlen(CASES[i][0]), &map, &warnings, &error));
        assert_int_equal(map.tiles[4], TILE_FLOOR);
        assert_int_equal(warnings.count, 1);
        assert_string_equal(warnings.warnings[0].text, CASES[i][1]);
        map_free(&map);
    }
}

TEST(every_stock_arena_survives_being_written_and_read) {
    for (int i = 0; i < COUNT_OF(STOCK_ARENAS); i++) {
        Space *space = stock_space(STOCK_ARENAS[i]);
        Bytes text = {0};
        map_write_canonical(&space->map, &text);
        bytes_put_fixed(&text, 0, 1);
        assert_reads_as((char *)text.data, (char *)text.data);
        bytes_free(&text);
        space_destroy(space);
    }
}

RUN_TESTS(cmocka_unit_test(no_break_spaces_from_a_web_page_count_as_spaces_in_keys_and_settings),
          cmocka_unit_test(an_untidy_file_is_the_same_map),
          cmocka_unit_test(a_file_is_written_in_the_current_version_and_keeps_its_identity),
          cmocka_unit_test(the_canonical_text_has_version_2_only_if_it_needs_folds),
          cmocka_unit_test(only_the_tiles_are_required),
          cmocka_unit_test(an_error_names_its_line_and_cause),
          cmocka_unit_test(a_grid_past_the_limit_is_refused),
          cmocka_unit_test(tiles_of_the_other_kind_are_floor_with_a_warning),
          cmocka_unit_test(every_stock_arena_survives_being_written_and_read))
