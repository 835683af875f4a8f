#include "sokoban/levels.h"

#include "space/map.h"
#include "system/translate.h"

#include <ctype.h>
#include <expat.h>
#include <string.h>

static const char SOKOBAN_TILES[] = "#@+$*. -_|pPbB";
static const char MAP_TILES[] = "x@+b%o...\n@+b%";
enum { MOST_NESTING = 8, MOST_LEVEL_BYTES = (MAP_LARGEST_SIDE + 1) * MAP_LARGEST_SIDE };

typedef struct {
    size_t start;
    int times;
} Run;

// This stops a little past the limit, so that a short line cannot fill memory.
static void repeat(Bytes *rows, Run run) {
    size_t size = rows->size - run.start;
    for (int i = 1; i < run.times && size > 0 && rows->size <= MOST_LEVEL_BYTES; i++) {
        uint8_t *copy = bytes_extend(rows, size);
        memcpy(copy, rows->data + run.start, size);
    }
}

// This appends the line as map tiles, with its runs written out if `expand`. It returns false if it
// is not tiles.
static bool decode_line(const char *next, const char *end, bool expand, Bytes *rows) {
    Run groups[MOST_NESTING];
    int depth = 0;
    int times = 0;
    for (; next < end; next++) {
        const char *tile = strchr(SOKOBAN_TILES, *next);
        Run run = {.start = rows->size, .times = expand ? times : 0};
        if (isdigit((unsigned char)*next)) {
            if (times <= MOST_LEVEL_BYTES) {
                times = 10 * times + *next - '0';
            }
            continue;
        }
        if (tile) {
            bytes_append(rows, &MAP_TILES[tile - SOKOBAN_TILES], 1);
            repeat(rows, run);
        } else if (*next == '(' && depth < MOST_NESTING) {
            groups[depth++] = run;
        } else if (*next == ')' && depth > 0) {
            repeat(rows, groups[--depth]);
        } else {
            return false;
        }
        times = 0;
    }
    return depth == 0 && times == 0;
}

typedef struct {
    // These are levels before this one.
    int count;
    int wanted;
    int first_line;
    Bytes *rows;
    // Where the last row with a wall ends. Other lines of tiles count only between two such rows.
    size_t walled_size;
    bool has_pieces;
    // The last row with a `#` held nothing that needs walling in, so it may be the bottom edge.
    bool ends_in_edge;
} Finder;

static bool has_tile(const Bytes *rows, size_t from, const char *letters) {
    for (size_t i = from; i < rows->size; i++) {
        if (strchr(letters, rows->data[i])) {
            return true;
        }
    }
    return false;
}

// This returns whether the rows so far are the level. A ruled line or a frame round a title has no
// pieces.
static bool end_rows(Finder *finder) {
    finder->rows->size = finder->walled_size;
    if (finder->has_pieces && ++finder->count == finder->wanted) {
        return true;
    }
    finder->rows->size = 0;
    finder->walled_size = 0;
    finder->has_pieces = finder->ends_in_edge = false;
    return false;
}

static bool take_line(Finder *finder, const char *start, const char *end, int line) {
    Bytes *rows = finder->rows;
    size_t before = rows->size;
    while (end > start && (end[-1] == ' ' || end[-1] == '\t')) {
        end--;
    }
    // Boxes on targets can stand in for a wall, but a row of them alone is a ruled line.
    bool has_wall = memchr(start, '#', (size_t)(end - start));
    bool walled = has_wall || memchr(start, '*', (size_t)(end - start));
    if (end == start || (!walled && before == 0) ||
        !decode_line(start, end, finder->count + 1 == finder->wanted, rows)) {
        return end_rows(finder);
    }
    if (end[-1] != '|') {
        bytes_append(rows, "\n", 1);
    }
    if (walled && has_tile(rows, before, has_wall ? "@+b%" : "@+b")) {
        finder->has_pieces = true;
    }
    bool is_open = has_tile(rows, before, "@+bo");
    if (has_wall && !is_open && !has_tile(&(Bytes){rows->data, before}, 0, "x@+bo")) {
        // This is the top edge, so any stars above it were a ruled line.
        bytes_drop_front(rows, before);
        before = 0;
    }
    if (before == 0) {
        finder->first_line = line;
    }
    if (has_wall || (walled && (is_open || !finder->ends_in_edge))) {
        finder->walled_size = rows->size;
        finder->ends_in_edge = has_wall && !is_open;
    }
    return false;
}

static const char *after_line_end(const char *end) {
    if (end[0] == '\r' && end[1] == '\n') {
        return end + 2;
    }
    return *end ? end + 1 : end;
}

static bool finish_level(int level, Bytes *tiles, Error *error) {
    int players = 0;
    for (size_t i = 0; i < tiles->size; i++) {
        if (tiles->data[i] == '@' || tiles->data[i] == '+') {
            players++;
        }
    }
    if (tiles->size > MOST_LEVEL_BYTES) {
        return FAIL(error, _("level %d is larger than %dx%d"), level, MAP_LARGEST_SIDE,
                    MAP_LARGEST_SIDE);
    }
    bytes_put_fixed(tiles, 0, 1);
    if (players != 1) {
        return FAIL(error, _("level %d has %d players (@ or +), and needs one"), level, players);
    }
    return true;
}

// This returns whether it has found the wanted level.
static bool search(Finder *finder, const char *text) {
    for (int number = 1; *text; number++) {
        const char *end = text + strcspn(text, "\r\n");
        if (take_line(finder, text, end, number)) {
            return true;
        }
        text = after_line_end(end);
    }
    return end_rows(finder);
}

int sokoban_count_levels(const char *text) {
    Bytes rows = {0};
    Finder finder = {.rows = &rows};
    search(&finder, text);
    bytes_free(&rows);
    return finder.count;
}

bool sokoban_find_level(const char *text, int level, Bytes *tiles, int *line, Error *error) {
    Finder finder = {.wanted = level, .rows = tiles};
    *line = 0;
    if (!search(&finder, text)) {
        return FAIL(error, _("there is no level %d; the file has %d"), level, finder.count);
    }
    *line = finder.first_line;
    return finish_level(level, tiles, error);
}

// Every line of `rows` is a row of that level.
static bool sokoban_read_level(const char *rows, int level, Bytes *tiles, Error *error) {
    while (*rows) {
        const char *end = rows + strcspn(rows, "\n");
        if (!decode_line(rows, end, true, tiles)) {
            return FAIL(error, _("level %d has a row that is not Sokoban tiles"), level);
        }
        bytes_append(tiles, "\n", 1);
        rows = after_line_end(end);
    }
    return finish_level(level, tiles, error);
}

typedef struct {
    XML_Parser parser;
    int wanted;
    int count;
    int first_line;
    bool in_row;
    // These are the wanted level's rows, as plain Sokoban text.
    Bytes rows;
} Collector;

static void start_element(void *data, const char *name, const char **attributes) {
    (void)attributes;
    Collector *collector = data;
    if (strcmp(name, "Level") == 0 && ++collector->count == collector->wanted) {
        collector->first_line = (int)XML_GetCurrentLineNumber(collector->parser);
    }
    collector->in_row = strcmp(name, "L") == 0 && collector->count == collector->wanted;
}

static void end_element(void *data, const char *name) {
    (void)name;
    Collector *collector = data;
    if (collector->in_row) {
        bytes_append(&collector->rows, "\n", 1);
    }
    collector->in_row = false;
}

static void take_text(void *data, const char *text, int size) {
    Collector *collector = data;
    if (collector->in_row) {
        bytes_append(&collector->rows, text, (size_t)size);
    }
}

bool sokoban_is_xml(const char *text) {
    return text[strspn(text, " \t\r\n")] == '<' && strstr(text, "<SokobanLevels");
}

static bool collect(Collector *collector, const char *text, int *line, Error *error) {
    // Rows are ASCII in whatever encoding a file declares, and Expat knows few of those.
    XML_Parser parser = collector->parser = XML_ParserCreate("ISO-8859-1");
    XML_SetUserData(parser, collector);
    XML_SetElementHandler(parser, start_element, end_element);
    XML_SetCharacterDataHandler(parser, take_text);
    text += strspn(text, " \t\r\n");
    bool good = XML_Parse(parser, text, (int)strlen(text), true) == XML_STATUS_OK;
    *line = collector->first_line;
    if (!good) {
        error_format(error, _("the XML is broken: %s"), XML_ErrorString(XML_GetErrorCode(parser)));
        *line = (int)XML_GetCurrentLineNumber(parser);
    }
    XML_ParserFree(parser);
    return good;
}

bool sokoban_xml_count_levels(const char *text, int *count, int *line, Error *error) {
    Collector collector = {.wanted = -1};
    bool good = collect(&collector, text, line, error);
    *count = collector.count;
    return good;
}

bool sokoban_xml_find_level(const char *text, int level, Bytes *tiles, int *line, Error *error) {
    Collector collector = {.wanted = level};
    bool good = collect(&collector, text, line, error);
    if (good && level > collector.count) {
        good = FAIL(error, _("there is no level %d; the file has %d"), level, collector.count);
    }
    bytes_put_fixed(&collector.rows, 0, 1);
    if (good) {
        good = sokoban_read_level((const char *)collector.rows.data, level, tiles, error);
    }
    bytes_free(&collector.rows);
    return good;
}
