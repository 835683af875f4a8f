#include "support/fixtures.h"

#include "mapfile/map_load.h"

const char *const STOCK_ARENAS[] = {"plane", "sphere", "torus",      "klein", "projective",
                                    "shift", "palace", "hyperbolic", "cube",  "cavern"};

Space *space_from_text(const char *text) {
    Map map;
    Error error;
    if (!map_parse("test.map", text, strlen(text), &map, NULL, &error)) {
        fail_msg("%s", error.text);
    }
    return space_create(&map);
}

Space *stock_space(const char *name) {
    Map map;
    Error error;
    if (!map_load(name, &map, NULL, &error)) {
        fail_msg("%s", error.text);
    }
    return space_create(&map);
}

// Each tile is one of `letters`, at random.
static Space *finish_space(Bytes *text, int width, int height, const char *letters,
                           Random *random) {
    bytes_print(text, "[tiles]\n");
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            bytes_append(text, letters + random_below(random, (int)strlen(letters)), 1);
        }
        bytes_append(text, "\n", 1);
    }
    bytes_put_fixed(text, 0, 1);
    Space *space = space_from_text((const char *)text->data);
    bytes_free(text);
    return space;
}

Space *open_space(Topology topology, int width, int height, const char *settings) {
    Bytes text = {0};
    bytes_print(&text, "topology = %s\n%s\n", TOPOLOGY_NAMES[topology], settings);
    return finish_space(&text, width, height, ".", &(Random){0});
}

Space *random_space(Random *random) {
    int width = 6 + 2 * random_below(random, 6);
    int height = 6 + 2 * random_below(random, 6);
    Bytes text = {0};
    bytes_print(&text, "topology = %s\n", TOPOLOGY_NAMES[random_below(random, TOPOLOGY_COUNT)]);
    bytes_print(&text, "edges = %s\n", EDGES_NAMES[random_below(random, 4) == 0]);
    // Each end has a side to itself, so no two overlap.
    int first_side = random_below(random, SIDE_COUNT);
    for (int portal = random_below(random, 3); portal > 0; portal--) {
        int span = 1 + random_below(random, 3);
        bytes_print(&text, "portal =");
        for (int end = 0; end < 2; end++) {
            int x = random_below(random, width - span + 1);
            int y = random_below(random, height - span + 1);
            bytes_print(&text, " %d,%d %c", x, y,
                        SIDE_LETTERS[(first_side + portal + 2 * end) % 4]);
        }
        bytes_print(&text, " %d %s\n", span, random_below(random, 2) ? "mirror" : "");
    }
    return finish_space(&text, width, height,
                        "..................................................********xx=_FSTKP",
                        random);
}

void add_snake(Match *match, int seat, Cell cell, Side heading) {
    assert_true(match_apply_event(match, &(Event){EVENT_JOIN, seat, .join = {{"Tester"}}}));
    assert_true(match_apply_event(match, &(Event){EVENT_SPAWN, seat, .spawn = {cell, heading}}));
}
