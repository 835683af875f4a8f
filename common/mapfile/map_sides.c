// Portals, screens and arches: the settings that name runs of cell sides.
#include "mapfile/map_parser.h"

#include "base/alloc.h"

#include <ctype.h>
#include <stdlib.h>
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

bool map_parse_portal(MapParser *parser, char *value) {
    Map *map = parser->map;
    Portal portal = {.width = 1};
    bool good =
        take_portal_end(&value, &portal.ends[0]) && take_portal_end(&value, &portal.ends[1]);
    take_number(&value, &portal.width);
    value = skip_blanks(value);
    portal.mirror = strcasecmp(value, "mirror") == 0;
    if (!good || (*value && !portal.mirror)) {
        return map_parser_fail(parser, parser->lines.number,
                               "a portal is X,Y SIDE X,Y SIDE [WIDTH] [mirror], "
                               "where a SIDE is N, E, S or W");
    }
    if (portal.width < 1) {
        return map_parser_fail(parser, parser->lines.number, "a portal's width is at least 1");
    }
    if (map->portal_count == MAP_MOST_PORTALS) {
        return map_parser_fail(parser, parser->lines.number, "a map has at most %d portals",
                               MAP_MOST_PORTALS);
    }
    map->portals = alloc_reserve(map->portals, &parser->portal_capacity, map->portal_count + 1,
                                 sizeof(Portal));
    parser->portal_lines[map->portal_count] = parser->lines.number;
    map->portals[map->portal_count++] = portal;
    return true;
}

bool map_parse_fixture(MapParser *parser, FixtureKind kind, char *value) {
    Map *map = parser->map;
    Fixture fixture = {kind, .width = 1};
    bool good = take_portal_end(&value, &fixture.place);
    take_number(&value, &fixture.width);
    if (!good || *skip_blanks(value) || fixture.width < 1 || fixture.width > MAP_WIDEST_FIXTURE) {
        return map_parser_fail(parser, parser->lines.number,
                               "a screen or an arch is X,Y SIDE [WIDTH], with a width from 1 to %d",
                               MAP_WIDEST_FIXTURE);
    }
    if (map->fixture_count == MAP_MOST_FIXTURES) {
        return map_parser_fail(parser, parser->lines.number,
                               "a map has at most %d screens and arches", MAP_MOST_FIXTURES);
    }
    parser->fixture_lines[map->fixture_count] = parser->lines.number;
    map->fixtures[map->fixture_count++] = fixture;
    return true;
}

static bool check_inside(MapParser *parser, int line, const char *what, PortalEnd end, int width) {
    const Map *map = parser->map;
    bool runs_east = side_dx(end.side) == 0;
    return (end.x + (runs_east ? width : 1) <= map->width &&
            end.y + (runs_east ? 1 : width) <= map->height) ||
           map_parser_fail(parser, line, "the %s at %d,%d is not inside the %dx%d map", what, end.x,
                           end.y, map->width, map->height);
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
            return map_parser_fail(parser, line, "side %c of %d,%d is in two portal ends",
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
