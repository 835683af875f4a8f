// `rooms = N` claims that the map is square rooms, glued so that the same number meet at every
// corner. A picture in curved space has no cracks only if that is true.
#include "mapfile/map_parser.h"

#include "space/space.h"
#include "system/translate.h"

enum { MOST_AT_A_CORNER = 8 };

static bool is_on_room_side(const Map *map, Cell cell, Side side) {
    int across = (side_dx(side) ? map_x(map, cell) : map_y(map, cell)) % map->room_size;
    return across == (side_dx(side) + side_dy(side) > 0 ? map->room_size - 1 : 0);
}

static bool check_portals_are_room_sides(MapParser *parser) {
    const Map *map = parser->map;
    for (int i = 0; i < 2 * map->portal_count; i++) {
        PortalEnd end = map->portals[i / 2].ends[i % 2];
        if (map->portals[i / 2].width != map->room_size ||
            (side_dx(end.side) ? end.y : end.x) % map->room_size != 0 ||
            !is_on_room_side(map, portal_end_cell(map, end, 0), end.side)) {
            map_parser_mark_error(parser, portal_end_cell(map, end, 0));
            return map_parser_fail(
                parser, parser->portal_lines[i / 2],
                _("in a map of rooms, each portal end is one whole side of a room"));
        }
    }
    return true;
}

// This walks round the corner at the clockwise end of this side. It returns 0 if the way is closed
// or long.
static int cells_round_corner(const Space *space, Cell start, Side first) {
    Cell cell = start;
    Side side = first;
    bool mirrored = false;
    for (int count = 1; count <= MOST_AT_A_CORNER; count++) {
        Link link = space_link(space, TOPOLOGY_PLANE, cell, side);
        if (link.cell == CELL_NONE) {
            break;
        }
        mirrored ^= link.mirrored;
        cell = link.cell;
        side = side_rotated(link.entry, mirrored ? 1 : -1);
        if (cell == start && side == first) {
            return count;
        }
    }
    return 0;
}

// This returns a corner cell where the count is wrong, or CELL_NONE.
static Cell find_odd_corner(const Space *space, int wanted) {
    const Map *map = &space->map;
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        for (int side = 0; side < SIDE_COUNT; side++) {
            if (is_on_room_side(map, cell, side) &&
                is_on_room_side(map, cell, side_rotated(side, 1)) &&
                cells_round_corner(space, cell, side) != wanted) {
                return cell;
            }
        }
    }
    return CELL_NONE;
}

bool map_check_rooms(MapParser *parser) {
    Map *map = parser->map;
    int line = parser->key_lines[KEY_ROOMS];
    if (!line) {
        return true;
    }
    if (map->width % map->room_size || map->height % map->room_size) {
        return map_parser_fail(parser, line, _("a %dx%d grid does not divide into rooms of %d"),
                               map->width, map->height, map->room_size);
    }
    if (!map_is_always_a_plane(map) || map->field[0]) {
        return map_parser_fail(parser, line,
                               _("a map of rooms is a plane, with no folds and no field"));
    }
    if (!check_portals_are_room_sides(parser)) {
        return false;
    }
    Space *space = space_create(map);
    int count = cells_round_corner(space, 0, SIDE_WEST);
    Cell odd = count == 3 || count == 5 ? find_odd_corner(space, count) : 0;
    space_release_map(space, map);
    map->rooms_at_corner = count;
    if (odd != CELL_NONE) {
        map_parser_mark_error(parser, odd);
        return map_parser_fail(
            parser, line,
            _("either 3 or 5 rooms must meet at every corner, and at %d,%d they do not"),
            map_x(map, odd), map_y(map, odd));
    }
    return true;
}
