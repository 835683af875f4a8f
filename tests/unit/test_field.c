// Fields, and the walls that they make.
#include "field/field.h"
#include "mapfile/map_text.h"
#include "support/fixtures.h"

#include <math.h>

TEST(expressions_follow_the_rules_of_arithmetic) {
    static const struct {
        const char *text;
        double value;
    } CASES[] = {{"x + y * z", 17},
                 {"(x + y) * z", 25},
                 {"z - y - x", 0},
                 {"z / x / x", 1.25},
                 {"-x^2", -4},
                 {"x^y^2", 512},
                 {"x^-1", 0.5},
                 {"MIN(x, Y)\t+max(y,z)", 7},
                 {"sin(pi/x) + cos(pi)", 0},
                 {"sqrt(abs(1 - z)) * exp(0) + tanh(0)", 2},
                 {".5e1", 5}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Field field;
        assert_true(field_compile(CASES[i].text, &field, &(Error){0}));
        assert_near(field_at(&field, 2, 3, 5), CASES[i].value, 1e-6);
    }
}

TEST(a_field_past_a_limit_is_refused) {
    char text[FIELD_MOST_BYTES + 2] = "";
    Field field;
    Error error;
    memset(text, '(', FIELD_MOST_BYTES);
    assert_false(field_compile(text, &field, &error));
    assert_non_null(strstr(error.text, "nested"));
    memset(text, '1', FIELD_MOST_BYTES + 1);
    assert_false(field_compile(text, &field, &error));
    assert_non_null(strstr(error.text, "limit"));
}

TEST(rock_and_the_pockets_behind_it_reach_clients_as_walls) {
    Space *space = open_space(TOPOLOGY_PLANE, 8, 3, "field = 0.4 - abs(x - 2.5)");
    Bytes text = {0};
    map_write(&space->map, &text);
    bytes_put_fixed(&text, 0, 1);
    assert_non_null(strstr((char *)text.data, "[tiles]\nxxx.....\nxxx.....\nxxx.....\n"));
    // A client whose arithmetic puts the rock elsewhere still has the server's walls.
    strstr((char *)text.data, "2.5")[0] = '6';
    Space *copy = space_from_text((char *)text.data);
    assert_memory_equal(copy->map.tiles, space->map.tiles, map_cell_count(&space->map));
    bytes_free(&text);
    space_destroy(copy);
    space_destroy(space);
}

RUN_TESTS(cmocka_unit_test(expressions_follow_the_rules_of_arithmetic),
          cmocka_unit_test(a_field_past_a_limit_is_refused),
          cmocka_unit_test(rock_and_the_pockets_behind_it_reach_clients_as_walls))
