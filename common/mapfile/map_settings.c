// This reads the `key = value` lines before the grid.
#include "mapfile/map_parser.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "field/field.h"
#include "rules/mode.h"
#include "system/text.h"
#include "system/translate.h"
#include "system/words.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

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
        return map_parser_fail(parser, parser->lines.number,
                               _("a portal is X,Y SIDE X,Y SIDE [WIDTH] [mirror], "
                                 "where a SIDE is N, E, S or W"));
    }
    if (portal.width < 1) {
        return map_parser_fail(parser, parser->lines.number, _("a portal's width is at least 1"));
    }
    if (map->portal_count == MAP_MOST_PORTALS) {
        return map_parser_fail(parser, parser->lines.number, _("a map has at most %d portals"),
                               MAP_MOST_PORTALS);
    }
    map->portals = alloc_reserve(map->portals, &parser->portal_capacity, map->portal_count + 1,
                                 sizeof(Portal));
    parser->portal_lines[map->portal_count] = parser->lines.number;
    map->portals[map->portal_count++] = portal;
    return true;
}

static bool parse_fixture(MapParser *parser, FixtureKind kind, char *value) {
    Map *map = parser->map;
    Fixture fixture = {.kind = kind, .width = 1};
    bool good = take_portal_end(&value, &fixture.place);
    take_number(&value, &fixture.width);
    if (!good || *skip_blanks(value) || fixture.width < 1 || fixture.width > MAP_WIDEST_FIXTURE) {
        return map_parser_fail(
            parser, parser->lines.number,
            _("a screen or an arch is X,Y SIDE [WIDTH], with a width from 1 to %d"),
            MAP_WIDEST_FIXTURE);
    }
    if (map->fixture_count == MAP_MOST_FIXTURES) {
        return map_parser_fail(parser, parser->lines.number,
                               _("a map has at most %d screens and arches"), MAP_MOST_FIXTURES);
    }
    parser->fixture_lines[map->fixture_count] = parser->lines.number;
    map->fixtures[map->fixture_count++] = fixture;
    return true;
}

static bool check_inside(MapParser *parser, int line, const char *what, PortalEnd end, int width) {
    const Map *map = parser->map;
    bool runs_east = side_dx(end.side) == 0;
    int right = end.x + (runs_east ? width : 1);
    int bottom = end.y + (runs_east ? 1 : width);
    if (right > map->width || bottom > map->height) {
        return map_parser_fail(parser, line, _("the %s at %d,%d is not inside the %dx%d map"), what,
                               end.x, end.y, map->width, map->height);
    }
    return true;
}

// `used_sides` holds a bit for each side of each cell that is already in a portal end.
static bool claim_portal_end(MapParser *parser, int index, PortalEnd end, uint8_t *used_sides) {
    const Map *map = parser->map;
    int width = map->portals[index].width;
    int line = parser->portal_lines[index];
    if (!check_inside(parser, line, "portal end", end, width)) {
        return false;
    }
    for (int offset = 0; offset < width; offset++) {
        Cell cell = portal_end_cell(map, end, offset);
        if (used_sides[cell] & (1U << end.side)) {
            return map_parser_fail(parser, line, _("side %c of %d,%d is in two portal ends"),
                                   SIDE_LETTERS[end.side], map_x(map, cell), map_y(map, cell));
        }
        used_sides[cell] |= (uint8_t)(1U << end.side);
    }
    return true;
}

bool map_check_sides(MapParser *parser) {
    const Map *map = parser->map;
    uint8_t *used_sides = alloc_zeroed((size_t)map_cell_count(map), 1);
    bool good = true;
    for (int i = 0; good && i < map->portal_count; i++) {
        good = claim_portal_end(parser, i, map->portals[i].ends[0], used_sides) &&
               claim_portal_end(parser, i, map->portals[i].ends[1], used_sides);
    }
    free(used_sides);
    for (int i = 0; good && i < map->fixture_count; i++) {
        const Fixture *fixture = &map->fixtures[i];
        good = check_inside(parser, parser->fixture_lines[i],
                            fixture->kind == FIXTURE_ARCH ? "arch" : "screen", fixture->place,
                            fixture->width);
    }
    return good;
}

const char *const MAP_KEY_NAMES[] = {"version", "name",   "author", "kind",    "mode",  "topology",
                                     "edges",   "length", "pull",   "cutting", "folds", "hint",
                                     "par",     "grey",   "view",   "rooms",   "field", "threshold",
                                     "rock",    "portal", "screen", "arch",    NULL};
static const char *const ROCK_NAMES[] = {"field", "tiles", NULL};
static const char *const YES_NO[] = {"yes", "no", NULL};

// This returns the index of `word`, or -1 with an error that lists the words.
static int choose(MapParser *parser, const char *what, const char *const *words, const char *word) {
    int index = words_find(words, word);
    if (index < 0) {
        map_parser_fail(parser, parser->lines.number, _("unknown %s '%.40s'; use one of: %s"), what,
                        word, words_join(words).text);
    }
    return index;
}

static bool parse_text(MapParser *parser, MapKey key, const char *value, char *out,
                       size_t capacity) {
    if (strlen(value) >= capacity) {
        return map_parser_fail(parser, parser->lines.number,
                               _("the %s is over the limit of %zu bytes"), MAP_KEY_NAMES[key],
                               capacity - 1);
    }
    if (!text_is_printable(value)) {
        return map_parser_fail(parser, parser->lines.number,
                               _("the %s must be UTF-8 text without control characters"),
                               MAP_KEY_NAMES[key]);
    }
    if (*value) {
        snprintf(out, capacity, "%s", value);
    }
    return true;
}

static bool parse_number(MapParser *parser, MapKey key, const char *value, int low, int high,
                         int *out) {
    if (!text_to_int(value, low, high, out)) {
        return map_parser_fail(parser, parser->lines.number,
                               _("%s is a whole number from %d to %d, not '%.40s'"),
                               MAP_KEY_NAMES[key], low, high, value);
    }
    return true;
}

static bool parse_field(MapParser *parser, const char *value) {
    Field field;
    Error cause;
    if (!field_compile(value, &field, &cause)) {
        return map_parser_fail(parser, parser->lines.number, _("bad field: %s"), cause.text);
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
    case KEY_AUTHOR:
        return parse_text(parser, key, value, map->author, sizeof map->author);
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
        if (end == value || *end || !isfinite(map->threshold)) {
            return map_parser_fail(parser, parser->lines.number,
                                   _("threshold is a number such as 0.25, not '%.40s'"), value);
        }
        return true;
    case KEY_ROCK:
        number = choose(parser, "source of rock", ROCK_NAMES, value);
        parser->rock_is_in_tiles = number == 1;
        return number >= 0;
    default:
        return parse_fixture(parser, key == KEY_ARCH ? FIXTURE_ARCH : FIXTURE_SCREEN, value);
    }
}

static bool parse_value(MapParser *parser, MapKey key, char *value) {
    Map *map = parser->map;
    int number = 0;
    switch (key) {
    case KEY_VERSION:
        if (!text_to_int(value, 1, MAP_FORMAT_VERSION, &parser->version)) {
            return map_parser_fail(
                parser, parser->lines.number,
                _("unknown version '%.40s'; this release reads up to version %d"), value,
                MAP_FORMAT_VERSION);
        }
        return true;
    case KEY_NAME:
        return parse_text(parser, key, value, map->name, sizeof map->name);
    case KEY_KIND:
        number = choose(parser, "kind", MAP_KIND_NAMES, value);
        map->kind = (MapKind)number;
        return number >= 0;
    case KEY_MODE:
        map->mode = choose(parser, "mode", ROUND_MODE_NAMES, value) + 1;
        return map->mode > 0;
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
    case KEY_CUTTING:
        number = choose(parser, "cutting", YES_NO, value);
        map->cutting = number == 0;
        return number >= 0;
    case KEY_FOLDS:
        number = choose(parser, "folds", YES_NO, value);
        map->folds = number == 0;
        return number >= 0;
    case KEY_LENGTH:
        return parse_number(parser, key, value, 1, MAP_LONGEST_START, &map->start_length);
    case KEY_PORTAL:
        return parse_portal(parser, value);
    default:
        return parse_scenery(parser, key, value);
    }
}

// Text that was copied from a web page may have blanks of other kinds. This changes it in place.
static char *trim_as_seen(char *text) {
    char *typed = alloc_text(text);
    text_copy_as_seen(text, strlen(typed) + 1, typed);
    free(typed);
    size_t size = strlen(text);
    while (size > 0 && isblank((unsigned char)text[size - 1])) {
        text[--size] = '\0';
    }
    return skip_blanks(text);
}

static bool parse_setting(MapParser *parser, char *line) {
    char *value = line_split(line, "=");
    if (!value) {
        return map_parser_fail(parser, parser->lines.number,
                               _("expected 'key = value' or [tiles], not '%.40s'"), line);
    }

    int key = choose(parser, "key", MAP_KEY_NAMES, trim_as_seen(line));
    if (key < 0) {
        return false;
    }
    if (key != KEY_NAME && key != KEY_AUTHOR && key != KEY_HINT) {
        value = trim_as_seen(value);
    }
    if (key < KEY_PORTAL && parser->key_lines[key]) {
        return map_parser_fail(parser, parser->lines.number,
                               _("repeated key '%s'; it is also on line %d"), MAP_KEY_NAMES[key],
                               parser->key_lines[key]);
    }
    parser->key_lines[key] = parser->lines.number;
    return parse_value(parser, (MapKey)key, value);
}

void map_drop_settings_of_other_kind(MapParser *parser) {
    Map *map = parser->map;
    if (map->kind == MAP_QUEST) {
        if (map->mode) {
            map_parser_warn(parser, parser->key_lines[KEY_MODE], _("a quest has no mode"));
            map->mode = 0;
        }
        return;
    }
    if (map->start_length < 2) {
        map_parser_warn(parser, parser->key_lines[KEY_LENGTH], _("arena snakes start at length 2"));
        map->start_length = 2;
    }
    if (map->cutting) {
        map_parser_warn(parser, parser->key_lines[KEY_CUTTING],
                        _("in an arena, cutting is a setting of the room"));
        map->cutting = false;
    }
}

bool map_parse_settings(MapParser *parser) {
    for (char *line = NULL; (line = lines_next(&parser->lines));) {
        line = skip_blanks(line);
        if (strcasecmp(line, "[tiles]") == 0) {
            parser->tiles_line = parser->lines.number;

            return true;
        }
        if (*line && *line != '#' && !parse_setting(parser, line)) {
            return false;
        }
    }
    return map_parser_fail(parser, max_int(parser->lines.number, 1),
                           _("the map has no [tiles] line"));
}
