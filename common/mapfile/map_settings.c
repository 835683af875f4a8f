// The `key = value` lines before the grid.
#include "mapfile/map_parser.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "system/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef enum {
    KEY_VERSION,
    KEY_NAME,
    KEY_KIND,
    KEY_TOPOLOGY,
    KEY_EDGES,
    KEY_LENGTH,
    KEY_PULL,
    KEY_PORTAL,
    KEY_COUNT,
} Key;

static const char *const KEY_NAMES[] = {"version", "name", "kind",   "topology", "edges",
                                        "length",  "pull", "portal", NULL};
static const char *const PULL_NAMES[] = {"yes", "no", NULL};

static char *skip_blanks(char *text) {
    return text + strspn(text, " \t");
}

// The index of `word`, or -1 with an error that lists the words.
static int choose(MapParser *parser, const char *what, const char *const *words, const char *word) {
    char known[128] = "";
    for (int i = 0; words[i]; i++) {
        if (strcasecmp(word, words[i]) == 0) {
            return i;
        }
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", i ? ", " : "", words[i]);
    }
    map_parser_fail(parser, parser->line, "unknown %s '%.40s'; use one of: %s", what, word, known);
    return -1;
}

static bool take_number(char **text, int *number) {
    char *start = skip_blanks(*text);
    if (!isdigit((unsigned char)*start)) {
        return false;
    }
    // Anything larger is refused as outside the map, and this keeps the sums from overflowing.
    const long most = 1000000;
    long value = strtol(start, text, 10);
    *number = (int)(value < most ? value : most);
    return true;
}

static bool take_portal_end(char **text, PortalEnd *end) {
    if (!take_number(text, &end->x) || *skip_blanks(*text) != ',') {
        return false;
    }
    *text = skip_blanks(*text) + 1;
    if (!take_number(text, &end->y)) {
        return false;
    }
    char *letter = skip_blanks(*text);
    const char *side = *letter ? strchr(SIDE_LETTERS, toupper((unsigned char)*letter)) : NULL;
    if (!side || isalnum((unsigned char)letter[1])) {
        return false;
    }
    end->side = (Side)(side - SIDE_LETTERS);
    *text = letter + 1;
    return true;
}

static bool parse_portal(MapParser *parser, char *value) {
    Map *map = parser->map;
    Portal portal = {.width = 1};
    bool good =
        take_portal_end(&value, &portal.ends[0]) && take_portal_end(&value, &portal.ends[1]);
    take_number(&value, &portal.width);
    value = skip_blanks(value);
    portal.mirror = strcasecmp(value, "mirror") == 0;
    if (!good || (*value && !portal.mirror)) {
        return map_parser_fail(parser, parser->line,
                               "a portal is X,Y SIDE X,Y SIDE [WIDTH] [mirror], "
                               "where a SIDE is N, E, S or W");
    }
    if (portal.width < 1) {
        return map_parser_fail(parser, parser->line, "a portal's width is at least 1");
    }
    if (map->portal_count == MAP_MOST_PORTALS) {
        return map_parser_fail(parser, parser->line, "a map has at most %d portals",
                               MAP_MOST_PORTALS);
    }
    map->portals = alloc_reserve(map->portals, &parser->portal_capacity, map->portal_count + 1,
                                 sizeof(Portal));
    parser->portal_lines[map->portal_count] = parser->line;
    map->portals[map->portal_count++] = portal;
    return true;
}

static bool parse_name(MapParser *parser, const char *value) {
    if (strlen(value) >= MAP_NAME_CAPACITY) {
        return map_parser_fail(parser, parser->line, "the name is over the limit of %d bytes",
                               MAP_NAME_CAPACITY - 1);
    }
    if (!text_is_printable(value)) {
        return map_parser_fail(parser, parser->line,
                               "the name must be UTF-8 text without control characters");
    }
    if (*value) {
        snprintf(parser->map->name, MAP_NAME_CAPACITY, "%s", value);
    }
    return true;
}

static bool parse_value(MapParser *parser, Key key, char *value) {
    Map *map = parser->map;
    int number = 0;
    switch (key) {
    case KEY_VERSION:
        return text_to_int(value, 1, MAP_FORMAT_VERSION, &number) ||
               map_parser_fail(parser, parser->line,
                               "unknown version '%.40s'; this release reads version %d", value,
                               MAP_FORMAT_VERSION);
    case KEY_NAME:
        return parse_name(parser, value);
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
        number = choose(parser, "pull", PULL_NAMES, value);
        map->pull = number == 0;
        return number >= 0;
    case KEY_LENGTH:
        return text_to_int(value, 1, MAP_LONGEST_START, &map->start_length) ||
               map_parser_fail(parser, parser->line,
                               "length is a whole number from 1 to %d, not '%.40s'",
                               MAP_LONGEST_START, value);
    default:
        return parse_portal(parser, value);
    }
}

static bool parse_setting(MapParser *parser, char *line, int key_lines[KEY_COUNT]) {
    char *equals = strchr(line, '=');
    if (!equals) {
        return map_parser_fail(parser, parser->line,
                               "expected 'key = value' or [tiles], not '%.40s'", line);
    }
    char *value = skip_blanks(equals + 1);
    while (equals > line && isblank((unsigned char)equals[-1])) {
        equals--;
    }
    *equals = '\0';
    int key = choose(parser, "key", KEY_NAMES, line);
    if (key < 0) {
        return false;
    }
    if (key != KEY_PORTAL && key_lines[key]) {
        return map_parser_fail(parser, parser->line, "repeated key '%s'; it is also on line %d",
                               KEY_NAMES[key], key_lines[key]);
    }
    key_lines[key] = parser->line;
    return parse_value(parser, (Key)key, value);
}

bool map_parse_settings(MapParser *parser) {
    int key_lines[KEY_COUNT] = {0};
    for (char *line = NULL; (line = map_parser_next_line(parser));) {
        line = skip_blanks(line);
        if (strcasecmp(line, "[tiles]") == 0) {
            parser->tiles_line = parser->line;
            if (parser->map->kind == MAP_ARENA && parser->map->start_length < 2) {
                map_parser_warn(parser, key_lines[KEY_LENGTH], "arena snakes start at length 2");
                parser->map->start_length = 2;
            }
            return true;
        }
        if (*line && *line != '#' && !parse_setting(parser, line, key_lines)) {
            return false;
        }
    }
    return map_parser_fail(parser, max_int(parser->line, 1), "the map has no [tiles] line");
}
