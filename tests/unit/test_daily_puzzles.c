// Every day's puzzle is proved, and is like no other.
#include "ai/spare_parts.h"
#include "ai/survey.h"
#include "mapfile/daily.h"
#include "support/fixtures.h"
#include "system/text.h"

enum { WEEKS = 105, DAYS = 7 * WEEKS, MEMORY = 16 << 20, MOST_CELLS = 64 };

static Space *space_of_day(int number) {
    Map map;
    Error error;
    if (!daily_load(DAILY_FIRST_DAY + number, &map, &error)) {
        fail_msg("%s", error.text);
    }
    return space_create(&map);
}

TEST(each_has_its_par_and_no_spare_part_and_the_week_gets_harder) {
    int pars[7] = {0};
    int traps[7] = {0};
    int longest_monday = 0;
    int shortest_sunday = QUEST_MOST_MOVES;
    for (int day = 0; day < DAYS; day++) {
        Space *space = space_of_day(day);
        Survey survey = survey_quest(space, MEMORY);
        SpareParts spare = spare_parts_find(&space->map, survey.par, MEMORY);
        if (survey.verdict != SOLVED || survey.par != space->map.par || spare.count > 0) {
            fail_msg("%s has par %d, takes %d, and has %d spare parts", space->map.name,
                     space->map.par, survey.par, spare.count);
        }
        pars[day % 7] += survey.par;
        traps[day % 7] += survey.traps;
        if (day % 7 == 0) {
            longest_monday = max_int(longest_monday, survey.par);
        } else if (day % 7 == 6) {
            shortest_sunday = min_int(shortest_sunday, survey.par);
        }
        space_destroy(space);
    }
    for (int weekday = 1; weekday < 7; weekday++) {
        assert_at_most(pars[weekday - 1] + 1, pars[weekday]);
    }
    assert_at_most(2 * traps[0], traps[3]);
    assert_at_most(2 * traps[3], traps[6]);
    assert_at_most(longest_monday, 15);
    assert_at_most(30, shortest_sunday);
}

typedef struct {
    char tiles[2 * MOST_CELLS];
} Outline;

// `way` has a bit for mirroring each axis, and one for swapping them.
static Outline outline_of(const Map *map, int way) {
    Outline outline = {0};
    char *out = outline.tiles;
    bool swaps = way & 4;
    assert_at_most(map_cell_count(map), MOST_CELLS);
    for (int row = 0; row < (swaps ? map->width : map->height); row++) {
        for (int column = 0; column < (swaps ? map->height : map->width); column++) {
            int x = swaps ? row : column;
            int y = swaps ? column : row;
            Tile tile = map->tiles[map_cell(map, way & 1 ? map->width - 1 - x : x,
                                            way & 2 ? map->height - 1 - y : y)];
            *out++ = tile_is_solid(tile) ? 'x' : '.';
        }
        *out++ = '/';
    }
    return outline;
}

static int compare_outlines(const void *first, const void *second) {
    return memcmp(first, second, sizeof(Outline));
}

TEST(no_two_have_the_same_walls_even_turned_or_mirrored) {
    Outline *outlines = alloc_zeroed(DAYS, sizeof *outlines);
    for (int day = 0; day < DAYS; day++) {
        Space *space = space_of_day(day);
        outlines[day] = outline_of(&space->map, 0);
        for (int way = 1; way < 8; way++) {
            Outline other = outline_of(&space->map, way);
            if (compare_outlines(&other, &outlines[day]) < 0) {
                outlines[day] = other;
            }
        }
        space_destroy(space);
    }
    qsort(outlines, DAYS, sizeof *outlines, compare_outlines);
    for (int i = 1; i < DAYS; i++) {
        assert_string_not_equal(outlines[i - 1].tiles, outlines[i].tiles);
    }
    free(outlines);
}

// The tests above would miss any line that was added after those days.
TEST(the_days_then_start_again) {
    Space *first = space_of_day(0);
    Space *again = space_of_day(DAYS);
    assert_string_equal(outline_of(&first->map, 0).tiles, outline_of(&again->map, 0).tiles);
    space_destroy(first);
    space_destroy(again);
}

RUN_TESTS(cmocka_unit_test(each_has_its_par_and_no_spare_part_and_the_week_gets_harder),
          cmocka_unit_test(no_two_have_the_same_walls_even_turned_or_mirrored),
          cmocka_unit_test(the_days_then_start_again))
