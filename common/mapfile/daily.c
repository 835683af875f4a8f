#include "mapfile/daily.h"

#include "mapfile/map_text.h"
#include "system/files.h"
#include "system/translate.h"

#include <stdio.h>
#include <string.h>

enum { FILE_MOST_BYTES = 1 << 20, LINE_CAPACITY = 1024 };

static const char *line_after(const char *line) {
    line += strcspn(line, "\n");
    return *line ? line + 1 : line;
}

// This skips comments and empty lines.
static const char *next_puzzle(const char *line) {
    while (*line == '#' || *line == '\n' || *line == '\r') {
        line = line_after(line);
    }
    return line;
}

// A title with a date in it could not be looked up in a catalogue.
static const char *const TITLES[] = {
    NC_("map", "Monday's puzzle"),    NC_("map", "Tuesday's puzzle"),
    NC_("map", "Wednesday's puzzle"), NC_("map", "Thursday's puzzle"),
    NC_("map", "Friday's puzzle"),    NC_("map", "Saturday's puzzle"),
    NC_("map", "Sunday's puzzle")};

static int count_puzzles(const char *text) {
    int count = 0;
    for (const char *line = next_puzzle(text); *line; line = next_puzzle(line_after(line))) {
        count++;
    }
    return count;
}

// This turns a line into the text of a map file.
static bool expand(const char *puzzle, Day day, Bytes *text, Error *error) {
    char line[LINE_CAPACITY];
    size_t length = strcspn(puzzle, "\r\n");
    if (length >= sizeof line) {
        return FAIL(error, "its line is over the limit of %d bytes", LINE_CAPACITY - 1);
    }
    snprintf(line, sizeof line, "%.*s", (int)length, puzzle);
    bytes_print(text, "version = %d\nname = %s\nkind = quest\nview = unfolded\n",
                MAP_FORMAT_VERSION, untranslated(TITLES[day_weekday(day)]));
    char *rest = line;
    for (const char *const *key =
             (const char *[]){"topology", "length", "par", "pull", "cutting", NULL};
         *key; key++) {
        const char *value = strsep(&rest, " ");
        if (!rest) {
            return FAIL(error, "its line is not TOPOLOGY LENGTH PAR PULL CUTTING ROW/ROW/ROW");
        }
        bytes_print(text, "%s = %s\n", *key, value);
    }
    bytes_print(text, "[tiles]\n");
    while (rest) {
        bytes_print(text, "%s\n", strsep(&rest, "/"));
    }
    return true;
}

bool daily_parse(const char *file, const char *text, Day day, Map *map, Error *error) {
    *map = (Map){0};
    int count = count_puzzles(text);
    if (count == 0 || count % DAYS_PER_WEEK != 0) {
        return FAIL(error, "%s has %d puzzles, and it needs one or more whole weeks", file, count);
    }
    int place = (day % count - DAILY_FIRST_DAY % count + 2 * count) % count;
    const char *puzzle = next_puzzle(text);
    for (int i = 0; i < place; i++) {
        puzzle = next_puzzle(line_after(puzzle));
    }
    Bytes expanded = {0};
    Error cause;
    bool good = expand(puzzle, day, &expanded, &cause) &&
                map_parse("its map", expanded.data, expanded.size, map, NULL, &cause);
    bytes_free(&expanded);
    if (!good) {
        return FAIL(error, "%s: puzzle %d: %s", file, place + 1, cause.text);
    }
    return true;
}

bool daily_load(Day day, Map *map, Error *error) {
    Path path = path_beside_program("../share/snakefold/maps/daily.txt");
    Bytes text = {0};
    *map = (Map){0};
    bool good = file_read_text(path.text, FILE_MOST_BYTES, &text, error) &&
                daily_parse(path.text, (const char *)text.data, day, map, error);
    bytes_free(&text);
    return good;
}
