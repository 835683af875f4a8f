// The `key = value` lines before the grid.
#include "mapfile/map_parser.h"

#include "base/numbers.h"
#include "field/field.h"
#include "system/text.h"
#include "system/words.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *const KEY_NAMES[] = {"version", "name",   "kind",   "topology", "edges",
                                        "length",  "pull",   "folds",  "hint",     "par",
                                        "grey",    "view",   "rooms",  "field",    "threshold",
                                        "rock",    "portal", "screen", "arch",     NULL};
static const char *const ROCK_NAMES[] = {"field", "tiles", NULL};
static const char *const YES_NO[] = {"yes", "no", NULL};

// The index of `word`, or -1 with an error that lists the words.
static int choose(MapParser *parser, const char *what, const char *const *words, const char *word) {
    int index = words_find(words, word);
    if (index < 0) {
        map_parser_fail(parser, parser->lines.number, "unknown %s '%.40s'; use one of: %s", what,
                        word, words_join(words).text);
    }
    return index;
}

static bool parse_text(MapParser *parser, MapKey key, const char *value, char *out,
                       size_t capacity) {
    if (strlen(value) >= capacity) {
        return map_parser_fail(parser, parser->lines.number,
                               "the %s is over the limit of %zu bytes", KEY_NAMES[key],
                               capacity - 1);
    }
    if (!text_is_printable(value)) {
        return map_parser_fail(parser, parser->lines.number,
                               "the %s must be UTF-8 text without control characters",
                               KEY_NAMES[key]);
    }
    if (*value) {
        snprintf(out, capacity, "%s", value);
    }
    return true;
}

static bool parse_number(MapParser *parser, MapKey key, const char *value, int low, int high,
                         int *out) {
    return text_to_int(value, low, high, out) ||
           map_parser_fail(parser, parser->lines.number,
                           "%s is a whole number from %d to %d, not '%.40s'", KEY_NAMES[key], low,
                           high, value);
}

static bool parse_field(MapParser *parser, const char *value) {
    Field field;
    Error cause;
    if (!field_compile(value, &field, &cause)) {
        return map_parser_fail(parser, parser->lines.number, "bad field: %s", cause.text);
    }
    snprintf(parser->map->field, MAP_FIELD_CAPACITY, "%s", value);
    return true;
}

static bool parse_scenery(MapParser *parser, MapKey key, char *value) {
    Map *map = parser->map;
    int number = 0;
    char *end = NULL;
    switch (key) {
    case KEY_VIEW:
        number = choose(parser, "view", VIEW_NAMES, value);
        map->view = (View)number;
        return number >= 0;
    case KEY_ROOMS:
        return parse_number(parser, key, value, MAP_SMALLEST_SIDE, MAP_LARGEST_ROOM,
                            &map->room_size);
    case KEY_HINT:
        return parse_text(parser, key, value, map->hint, sizeof map->hint);
    case KEY_PAR:
        return parse_number(parser, key, value, 1, QUEST_MOST_MOVES, &map->par);
    case KEY_GREY:
        return parse_number(parser, key, value, 0, 100, &map->grey);
    case KEY_FIELD:
        return parse_field(parser, value);
    case KEY_THRESHOLD:
        map->threshold = strtod(value, &end);
        return (end > value && !*end && isfinite(map->threshold)) ||
               map_parser_fail(parser, parser->lines.number,
                               "threshold is a number such as 0.25, not '%.40s'", value);
    case KEY_ROCK:
        number = choose(parser, "source of rock", ROCK_NAMES, value);
        parser->rock_is_in_tiles = number == 1;
        return number >= 0;
    default:
        return map_parse_fixture(parser, key == KEY_ARCH ? FIXTURE_ARCH : FIXTURE_SCREEN, value);
    }
}

static bool parse_value(MapParser *parser, MapKey key, char *value) {
    Map *map = parser->map;
    int number = 0;
    switch (key) {
    case KEY_VERSION:
        return text_to_int(value, 1, MAP_FORMAT_VERSION, &number) ||
               map_parser_fail(parser, parser->lines.number,
                               "unknown version '%.40s'; this release reads up to version %d",
                               value, MAP_FORMAT_VERSION);
    case KEY_NAME:
        return parse_text(parser, key, value, map->name, sizeof map->name);
    case KEY_KIND:
        number = choose(parser, "kind", MAP_KIND_NAMES, value);
        map->kind = (MapKind)number;
        return number >= 0;
    case KEY_TOPOLOGY:
        number = choose(parser, "topology", TOPOLOGY_NAMES, value);
        map->topology = (Topology)number;
        return number >= 0;
    case KEY_EDGES:
        number = choose(parser, "edges", EDGES_NAMES, value);
        map->edges = (Edges)number;
        return number >= 0;
    case KEY_PULL:
        number = choose(parser, "pull", YES_NO, value);
        map->pull = number == 0;
        return number >= 0;
    case KEY_FOLDS:
        number = choose(parser, "folds", YES_NO, value);
        map->folds = number == 0;
        return number >= 0;
    case KEY_LENGTH:
        return parse_number(parser, key, value, 1, MAP_LONGEST_START, &map->start_length);
    case KEY_PORTAL:
        return map_parse_portal(parser, value);
    default:
        return parse_scenery(parser, key, value);
    }
}

static bool parse_setting(MapParser *parser, char *line) {
    char *value = line_split(line, "=");
    if (!value) {
        return map_parser_fail(parser, parser->lines.number,
                               "expected 'key = value' or [tiles], not '%.40s'", line);
    }

    int key = choose(parser, "key", KEY_NAMES, line);
    if (key < 0) {
        return false;
    }
    if (key < KEY_PORTAL && parser->key_lines[key]) {
        return map_parser_fail(parser, parser->lines.number,
                               "repeated key '%s'; it is also on line %d", KEY_NAMES[key],
                               parser->key_lines[key]);
    }
    parser->key_lines[key] = parser->lines.number;
    return parse_value(parser, (MapKey)key, value);
}

bool map_parse_settings(MapParser *parser) {
    for (char *line = NULL; (line = lines_next(&parser->lines));) {
        line = skip_blanks(line);
        if (strcasecmp(line, "[tiles]") == 0) {
            parser->tiles_line = parser->lines.number;
            if (parser->map->kind == MAP_ARENA && parser->map->start_length < 2) {
                map_parser_warn(parser, parser->key_lines[KEY_LENGTH],
                                "arena snakes start at length 2");
                parser->map->start_length = 2;
            }
            return true;
        }
        if (*line && *line != '#' && !parse_setting(parser, line)) {
            return false;
        }
    }
    return map_parser_fail(parser, max_int(parser->lines.number, 1), "the map has no [tiles] line");
}
