// This reads the grid, and runs the other parts of the parser in order.
#include "mapfile/map_parser.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "system/text.h"
#include "system/translate.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

typedef struct {
    // An entry is NULL for a blank row.
    const char *rows[MAP_LARGEST_SIDE];

    // For each byte, this has its Tile plus one, or zero where it is no tile.
    uint8_t tile_of_byte[256];
} Grid;

static void learn_tile_letters(Grid *grid) {
    for (int tile = 0; tile < TILE_COUNT; tile++) {
        grid->tile_of_byte[tolower(TILE_LETTERS[tile])] = (uint8_t)(tile + 1);
        grid->tile_of_byte[toupper(TILE_LETTERS[tile])] = (uint8_t)(tile + 1);
    }
    grid->tile_of_byte[' '] = TILE_GAP + 1;
}

static bool refuse_tile(MapParser *parser, const char *row, int column) {
    const char *bad = row + column;
    if (*bad == '\t') {
        return map_parser_fail(parser, parser->lines.number,
                               _("unknown tile (a tab) in column %d; a gap is '_' or a space"),
                               column + 1);
    }
    int32_t character = 0;
    int size = max_int(1, (int)utf8proc_iterate((const uint8_t *)bad, -1, &character));
    if (*bad == '#') {
        return map_parser_fail(
            parser, parser->lines.number,
            _("unknown tile '#' in column %d; a wall is 'x', and comments go before [tiles]"),
            column + 1);
    }
    return map_parser_fail(parser, parser->lines.number, _("unknown tile '%s' in column %d"),
                           text_of("%.*s", size, bad).text, column + 1);
}

static bool collect_rows(MapParser *parser, Grid *grid) {
    Map *map = parser->map;
    for (const char *row = NULL; (row = lines_next(&parser->lines));) {
        if (!*row) {
            continue;
        }
        int width = 0;
        for (; row[width]; width++) {
            if (!grid->tile_of_byte[(unsigned char)row[width]]) {
                return refuse_tile(parser, row, width);
            }
        }
        if (!parser->first_row_line) {
            parser->first_row_line = parser->lines.number;
        }
        map->width = max_int(map->width, width);
        map->height = parser->lines.number - parser->first_row_line + 1;
        if (map->height <= MAP_LARGEST_SIDE) {
            grid->rows[map->height - 1] = row;
        }
    }
    if (min_int(map->width, map->height) < MAP_SMALLEST_SIDE ||
        max_int(map->width, map->height) > MAP_LARGEST_SIDE) {
        return map_parser_fail(parser, parser->tiles_line,
                               _("the grid is %dx%d; sizes run from %dx%d to %dx%d"), map->width,
                               map->height, MAP_SMALLEST_SIDE, MAP_SMALLEST_SIDE, MAP_LARGEST_SIDE,
                               MAP_LARGEST_SIDE);
    }
    return true;
}

static bool parse_grid(MapParser *parser) {
    Grid grid = {0};
    learn_tile_letters(&grid);
    if (!collect_rows(parser, &grid)) {
        return false;
    }
    Map *map = parser->map;
    map->tiles = alloc_zeroed((size_t)map_cell_count(map), 1);
    memset(map->tiles, TILE_GAP, (size_t)map_cell_count(map));
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; grid.rows[y] && grid.rows[y][x]; x++) {
            map->tiles[map_cell(map, x, y)] =
                (uint8_t)(grid.tile_of_byte[(unsigned char)grid.rows[y][x]] - 1);
        }
    }
    return true;
}

static void drop_quest_tiles(MapParser *parser) {
    Map *map = parser->map;
    bool warned = false;
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        if (map->tiles[cell] < TILE_GOAL) {
            continue;
        }
        if (!warned) {
            map_parser_warn(parser, parser->first_row_line + map_y(map, cell),
                            _("quest tiles in an arena are floor"));
        }
        warned = true;
        map_warnings_mark(parser->warnings, cell);
        map->tiles[cell] = TILE_FLOOR;
    }
}

static void mark_tiles(MapParser *parser, Tile tile) {
    for (Cell cell = 0; cell < map_cell_count(parser->map); cell++) {
        if (parser->map->tiles[cell] == tile) {
            map_parser_mark_error(parser, cell);
        }
    }
}

static const char *quest_fault(MapParser *parser) {
    const Map *map = parser->map;
    int counts[TILE_COUNT] = {0};
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        counts[map->tiles[cell]]++;
    }
    int spawns = counts[TILE_SPAWN] + counts[TILE_SPAWN_ON_TARGET];
    int food = counts[TILE_FOOD] + counts[TILE_LEFT_FOOD] + counts[TILE_RIGHT_FOOD];
    int targets = counts[TILE_TARGET] + counts[TILE_BOX_ON_TARGET] + counts[TILE_SPAWN_ON_TARGET];
    if (spawns == 0) {
        return _("a quest needs a spawn (@)");
    }
    if (spawns > QUEST_MOST_SNAKES) {
        mark_tiles(parser, TILE_SPAWN);
        mark_tiles(parser, TILE_SPAWN_ON_TARGET);
        return _("a quest has at most 8 spawns");
    }
    if (targets + counts[TILE_GOAL] + counts[TILE_CHECKPOINT] + counts[TILE_DOOR] +
            counts[TILE_BOX] >
        QUEST_MOST_PIECES) {
        return _("a quest has at most 4096 goals, checkpoints, doors, boxes and targets");
    }
    if (food > QUEST_MOST_FOOD) {
        return _("a quest has at most 4096 pieces of food");
    }
    if (map->cutting && spawns * map->start_length + food > QUEST_MOST_SEGMENTS_WITH_CUTTING) {
        return _("with cutting, the snakes' lengths and the food add up to at most 128");
    }
    if (targets + counts[TILE_GOAL] == 0) {
        return _("a quest needs a goal (g) or a target (o)");
    }
    if (counts[TILE_DOOR] && !targets) {
        mark_tiles(parser, TILE_DOOR);
        return _("a door (d) needs a target (o)");
    }
    return NULL;
}

static bool check_tiles(MapParser *parser) {
    const Map *map = parser->map;
    if (map->kind == MAP_ARENA) {
        drop_quest_tiles(parser);
    }
    if (map_can_become(map, TOPOLOGY_SPHERE) && !map_fits(map, TOPOLOGY_SPHERE)) {
        mark_tiles(parser, TILE_FIRST_TRIGGER + TOPOLOGY_SPHERE);
        return map_parser_fail(parser, parser->tiles_line,
                               _("the grid is %dx%d; a map that can become a sphere needs an even "
                                 "width and height"),
                               map->width, map->height);
    }
    const char *fault = map->kind == MAP_QUEST ? quest_fault(parser) : NULL;
    if (fault) {
        return map_parser_fail(parser, parser->tiles_line, "%s", fault);
    }
    return true;
}

bool map_parser_fail(MapParser *parser, int line, const char *format, ...) {
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    Text raw = text_of("%s:%d: %s", parser->file, line, cause);
    text_copy_printable(parser->error->text, sizeof parser->error->text, raw.text);
    return false;
}

void map_parser_warn(MapParser *parser, int line, const char *cause) {
    MapWarnings *warnings = parser->warnings;
    if (warnings && warnings->count < MAP_MOST_WARNINGS) {
        warnings->warnings[warnings->count++] =
            text_of("%s:%d: warning: %s", parser->file, line, cause);
    }
}

void map_parser_mark_error(MapParser *parser, Cell cell) {
    if (parser->warnings && parser->warnings->faulty) {
        cell_list_add(parser->warnings->faulty, cell);
    }
}

static void name_after_file(Map *map, const char *file) {
    const char *slash = strrchr(file, '/');
    text_copy_printable(map->name, sizeof map->name, slash ? slash + 1 : file);
    char *extension = strrchr(map->name, '.');
    if (extension && extension > map->name && strcasecmp(extension, ".map") == 0) {
        *extension = '\0';
    }
}

static bool decide_folds(MapParser *parser) {
    Map *map = parser->map;
    int line = parser->key_lines[KEY_FOLDS];
    // The pictures of curved rooms and caves hold for one topology only.
    bool can_fold = !map->room_size && !map->field[0];
    // Version 1 has no such key. There a plane with portals and another view is a set of islands.
    bool usual = can_fold && !(map->portal_count > 0 && map_is_always_a_plane(map) &&
                               map->view != VIEW_SURFACE);
    if (!line) {
        map->folds = usual;
    }
    map->states_folds = map->folds != usual;
    if (map->folds && !can_fold) {
        return map_parser_fail(parser, line, _("a map with rooms or a field cannot be folded"));
    }
    return true;
}

static bool parse_copy(MapParser *parser, char *text, size_t size) {
    if (strlen(text) < size) {
        int line = 1;
        for (const char *next = text; *next; next++) {
            if (*next == '\n') {
                line++;
            }
        }
        return map_parser_fail(parser, line, _("the file has a zero byte; save it as UTF-8 text"));
    }
    bool has_byte_order_mark = strncmp(text, BYTE_ORDER_MARK, 3) == 0;
    parser->lines = (Lines){.rest = has_byte_order_mark ? text + 3 : text, .end = text + size};
    return map_parse_settings(parser) && parse_grid(parser) && map_check_sides(parser);
}

bool map_parser_read(MapParser *parser, const void *text, size_t size) {
    Map *map = parser->map;
    *map = (Map){.start_length = 3, .pull = true};
    if (size > MAP_MOST_BYTES) {
        return map_parser_fail(parser, 1, _("the map is over the limit of %d bytes"),
                               MAP_MOST_BYTES);
    }
    name_after_file(map, parser->file);
    Bytes copy = {0};
    bytes_append(&copy, text, size);
    bytes_put_fixed(&copy, 0, 1);
    bool good = parse_copy(parser, (char *)copy.data, size);
    bytes_free(&copy);
    if (!good) {
        map_free(map);
        return false;
    }
    map->states_folds = parser->key_lines[KEY_FOLDS] != 0;
    map->rock_is_pending = map->field[0] && !parser->rock_is_in_tiles;
    return true;
}

bool map_parse_unchecked(const char *file, const void *text, size_t size, Map *map, Error *error) {
    MapParser parser = {.file = file, .map = map, .error = error};
    return map_parser_read(&parser, text, size);
}

bool map_parse(const char *file, const void *text, size_t size, Map *map, MapWarnings *warnings,
               Error *error) {
    MapParser parser = {.file = file, .map = map, .warnings = warnings, .error = error};
    if (!map_parser_read(&parser, text, size)) {
        return false;
    }
    map_drop_settings_of_other_kind(&parser);
    if (check_tiles(&parser) && map_check_rooms(&parser) && map_carve_rock(&parser) &&
        decide_folds(&parser)) {
        return true;
    }
    map_free(map);
    return false;
}
