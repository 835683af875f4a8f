// Seeded runs of random edits with every tool.
#include "document/new_map.h"
#include "document/tools.h"
#include "mapfile/map_compare.h"
#include "mapfile/map_load.h"
#include "mapfile/map_rewrite.h"
#include "rules/referee.h"
#include "support/fixtures.h"

enum { RUNS = 40, EDITS = 60 };

static const char TYPED_BY_HAND[] = "\xEF\xBB\xBF# Two doors\r\n"
                                    "Topology=Klein  \r\n"
                                    "\r\n"
                                    "# The first is the wide one.\r\n"
                                    "portal = 2,1 w  6,3 n  2 MIRROR\r\n"
                                    "arch = 0,0 S 3\r\n"
                                    "portal=0,4 S 7,0 E\r\n"
                                    "field = sin(x)/3   \r\n"
                                    "# End of the keys\r\n"
                                    "[Tiles]\r\n"
                                    "\r\n"
                                    "........\r\n"
                                    "..*. XX.\r\n"
                                    "\r\n"
                                    ".@..k\r\n"
                                    "........";

static vec2s any_point(Random *random, const Map *map) {
    return v2((float)random_below(random, 10 * (map->width + 6)) / 10 - 3,
              (float)random_below(random, 10 * (map->height + 6)) / 10 - 3);
}

static void drag_at_random(Random *random, Tools *tools) {
    const Map *map = &tools->document->map;
    tools_press(tools, (ToolPress){any_point(random, map), 0.8f, random_below(random, 8) == 0});
    for (int i = random_below(random, 4); i > 0; i--) {
        tools_drag(tools, any_point(random, map));
    }
    if (random_below(random, 8) == 0) {
        tools_cancel(tools);
    }
    tools_release(tools);
}

static void change_a_setting(Random *random, Map *map) {
    int value = random_below(random, 5);
    switch (random_below(random, 12)) {
    case 0:
        snprintf(map->name, sizeof map->name, "Map # %d = é", value);
        break;
    case 1:
        snprintf(map->author, sizeof map->author, "%.*s", value, "Ada!");
        break;
    case 2:
        snprintf(map->hint, sizeof map->hint, "%.*s", value, "[go]");
        break;
    case 3:
        map->topology = (Topology)value;
        break;
    case 4:
        map->kind = (MapKind)(value % 2);
        map->edges = (Edges)(value / 3);
        break;
    case 5:
        map->mode = value == MODE_QUEST + 1 ? 0 : value;
        map->view = (View)(value % VIEW_COUNT);
        break;
    case 6:
        map->start_length = value + 1;
        map->grey = 25 * value;
        break;
    case 7:
        map->pull = value % 2;
        map->cutting = value > 2;
        break;
    case 8:
        map->states_folds = value > 0;
        map->folds = value > 2;
        break;
    case 9:
        map->room_size = value > 2 ? value : 0;
        break;
    case 10:
        snprintf(map->field, sizeof map->field, "%s", value ? "x - y" : "");
        map->threshold = (double)value / 3;
        map->rock_is_pending = value > 2;
        break;
    default:
        map->par = value;
    }
}

static void resize(Random *random, Map *map) {
    int width = MAP_SMALLEST_SIDE + random_below(random, 10);
    int height = MAP_SMALLEST_SIDE + random_below(random, 10);
    Map resized = map_resized(map, width, height,
                              (Spot){(width - map->width) / 2, random_below(random, 3) - 1});
    map_free(map);
    *map = resized;
}

static void edit_at_random(Random *random, Tools *tools) {
    Document *document = tools->document;
    int choice = random_below(random, 20);
    if (choice < 3) {
        tools_choose(tools, (Tool)random_below(random, TOOL_COUNT));
        tools->tile = (Tile)random_below(random, TILE_COUNT);
        tools->symmetry = (Symmetry)random_below(random, SYMMETRY_COUNT);
    } else if (choice < 7) {
        tools_edit(tools, (Edit)random_below(random, EDIT_COUNT));
    } else if (choice == 7) {
        tools_paste(tools, spot_at(any_point(random, &document->map)));
    } else if (choice < 11) {
        tools_let_go(tools);
        (choice == 8 ? resize : change_a_setting)(random, &document->map);
        document_commit_in_group(document, random_below(random, 2));
    } else {
        drag_at_random(random, tools);
    }
}

static Map read_unchecked(const Bytes *text) {
    Map map;
    Error error;
    if (!map_parse_unchecked("test.map", text->data, text->size, &map, &error)) {
        fail_msg("%s, in:\n%.*s", error.text, (int)text->size, (const char *)text->data);
    }
    return map;
}

static int count_comments(const Bytes *text) {
    int count = 0;
    for (size_t i = 1; i < text->size; i++) {
        count += text->data[i] == '#' && (text->data[i - 1] == '\n' || text->data[i - 1] == 0xBF);
    }
    return count;
}

static void assert_survives_saving(const Bytes *original, const Map *map) {
    Bytes text = {0};
    map_rewrite("test.map", original, map, &text);
    Map read = read_unchecked(&text);
    if (!maps_are_equal(&read, map)) {
        fail_msg("this is not the map that was saved:\n%.*s", (int)text.size, (char *)text.data);
    }
    assert_int_equal(count_comments(&text), count_comments(original));
    map_free(&read);
    bytes_free(&text);
}

static void assert_saves_as(const Bytes *original, const Map *map) {
    Bytes text = {0};
    map_rewrite("test.map", original, map, &text);
    assert_int_equal(text.size, original->size);
    assert_memory_equal(text.data, original->data, text.size);
    bytes_free(&text);
}

// Returns how many steps it made.
static int run_edits(uint64_t seed, const Bytes *original) {
    Random random = {seed};
    Map first = read_unchecked(original);
    Map copy = map_copy(&first);
    Document document = document_of(&copy);
    Tools tools = tools_for(&document);
    for (int i = 0; i < EDITS; i++) {
        edit_at_random(&random, &tools);
        assert_true(maps_are_equal(&document.map, &document.committed));
        assert_survives_saving(original, &document.map);
    }
    int steps = document.position;
    Map last = map_copy(&document.map);
    while (document_undo(&document)) {
        assert_survives_saving(original, &document.map);
    }
    assert_true(maps_are_equal(&document.map, &first));
    assert_saves_as(original, &document.map);
    for (int i = 0; i < steps; i++) {
        assert_true(document_redo(&document));
    }
    assert_true(maps_are_equal(&document.map, &last));
    map_free(&first);
    map_free(&last);
    tools_free(&tools);
    document_free(&document);
    return steps;
}

TEST(any_edits_survive_saving_undo_to_the_same_bytes_and_redo_to_the_end) {
    Bytes originals[2] = {0};
    bytes_print(&originals[0], "%s", TYPED_BY_HAND);
    Map quest = new_map(NEW_QUEST, TOPOLOGY_PROJECTIVE);
    quest.par = 6;
    map_rewrite("test.map", &(Bytes){0}, &quest, &originals[1]);
    map_free(&quest);
    int steps = 0;
    for (int seed = 0; seed < RUNS; seed++) {
        steps += run_edits((uint64_t)seed, &originals[seed % 2]);
    }
    assert_in_range(steps, RUNS * EDITS / 8, RUNS * EDITS);
    bytes_free(&originals[0]);
    bytes_free(&originals[1]);
}

TEST(a_stock_map_is_saved_byte_for_byte) {
    static const char *const NAMES[] = {"cavern", "hyperbolic", "palace", "cylinder", "first-fold"};
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        Path path;
        Bytes text = {0};
        assert_true(map_locate(NAMES[i], &path, &(Error){0}));
        assert_true(file_read(path.text, MAP_MOST_BYTES, &text, &(Error){0}));
        Map map = read_unchecked(&text);
        assert_saves_as(&text, &map);
        map_free(&map);
        bytes_free(&text);
    }
}

TEST(a_change_rewrites_only_its_own_lines) {
    Bytes original = {0};
    Bytes text = {0};
    bytes_print(&original, "%s", TYPED_BY_HAND);
    Map map = read_unchecked(&original);
    map.topology = TOPOLOGY_TORUS;
    map.portals[0].mirror = false;
    map.tiles[map_cell(&map, 0, 3)] = TILE_WALL;
    snprintf(map.author, sizeof map.author, "Ada");
    map_rewrite("test.map", &original, &map, &text);
    bytes_put_fixed(&text, 0, 1);
    assert_string_equal((char *)text.data, "\xEF\xBB\xBF# Two doors\r\n"
                                           "topology = torus\r\n"
                                           "\r\n"
                                           "# The first is the wide one.\r\n"
                                           "arch = 0,0 S 3\r\n"
                                           "portal = 2,1 W 6,3 N 2\r\n"
                                           "portal=0,4 S 7,0 E\r\n"
                                           "field = sin(x)/3   \r\n"
                                           "version = 3\r\n"
                                           "author = Ada\r\n"
                                           "# End of the keys\r\n"
                                           "[Tiles]\r\n"
                                           "\r\n"
                                           "........\r\n"
                                           "..*. XX.\r\n"
                                           "\r\n"
                                           "x@..K___\r\n"
                                           "........");
    map_free(&map);
    bytes_free(&original);
    bytes_free(&text);
}

TEST(every_new_map_can_be_played_as_it_is) {
    for (int i = 0; i < NEW_MAP_KINDS * TOPOLOGY_COUNT; i++) {
        Map map = new_map((NewMapKind)(i / TOPOLOGY_COUNT), (Topology)(i % TOPOLOGY_COUNT));
        Bytes text = {0};
        map_rewrite("new.map", &(Bytes){0}, &map, &text);
        map_free(&map);
        MapWarnings warnings = {0};
        Error error;
        assert_true(map_parse("new.map", text.data, text.size, &map, &warnings, &error));
        Space *space = space_create(&map);
        assert_true(referee_check_map(space, "new.map", &error));
        assert_int_equal(warnings.count, 0);
        space_destroy(space);
        bytes_free(&text);
    }
}

RUN_TESTS(cmocka_unit_test(any_edits_survive_saving_undo_to_the_same_bytes_and_redo_to_the_end),
          cmocka_unit_test(a_stock_map_is_saved_byte_for_byte),
          cmocka_unit_test(a_change_rewrites_only_its_own_lines),
          cmocka_unit_test(every_new_map_can_be_played_as_it_is))
