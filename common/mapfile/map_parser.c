// This reads the grid, and runs the other parts of the parser in order.
#include "mapfile/map_parser.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "system/text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

typedef struct {
    // An entry is NULL for a blank row.
    const char *rows[MAP_LARGEST_SIDE];
    int first_line;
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
                               "unknown tile (a tab) in column %d; a gap is '_' or a space",
                               column + 1);
    }
    int32_t character = 0;
    int size = max_int(1, (int)utf8proc_iterate((const uint8_t *)bad, -1, &character));
    return map_parser_fail(parser, parser->lines.number, "unknown tile '%.*s' in column %d%s", size,
                           bad, column + 1,
                           *bad == '#' ? "; a wall is 'x', and comments go before [tiles]" : "");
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
        if (!grid->first_line) {
            grid->first_line = parser->lines.number;
        }
        map->width = max_int(map->width, width);
        map->height = parser->lines.number - grid->first_line + 1;
        if (map->height <= MAP_LARGEST_SIDE) {
            grid->rows[map->height - 1] = row;
        }
    }
    if (min_int(map->width, map->height) < MAP_SMALLEST_SIDE ||
        max_int(map->width, map->height) > MAP_LARGEST_SIDE) {
        return map_parser_fail(parser, parser->tiles_line,
                               "the grid is %dx%d; sizes run from %dx%d to %dx%d", map->width,
                               map->height, MAP_SMALLEST_SIDE, MAP_SMALLEST_SIDE, MAP_LARGEST_SIDE,
                               MAP_LARGEST_SIDE);
    }
    return true;
}

static void fill_tiles(MapParser *parser, const Grid *grid, int counts[TILE_COUNT]) {
    Map *map = parser->map;
    bool arena = map->kind == MAP_ARENA;
    bool warned = false;
    map->tiles = alloc_zeroed((size_t)map_cell_count(map), 1);
    memset(map->tiles, TILE_GAP, (size_t)map_cell_count(map));
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; grid->rows[y] && grid->rows[y][x]; x++) {
            Tile tile = (Tile)(grid->tile_of_byte[(unsigned char)grid->rows[y][x]] - 1);
            if (arena && tile >= TILE_GOAL) {
                if (!warned) {
                    map_parser_warn(parser, grid->first_line + y,
                                    "quest tiles in an arena are floor");
                }
                warned = true;
                tile = TILE_FLOOR;
            }
            map->tiles[map_cell(map, x, y)] = (uint8_t)tile;
            counts[tile]++;
        }
    }
}

static const char *quest_fault(const Map *map, const int counts[TILE_COUNT]) {
    int spawns = counts[TILE_SPAWN] + counts[TILE_SPAWN_ON_TARGET];
    int food = counts[TILE_FOOD] + counts[TILE_LEFT_FOOD] + counts[TILE_RIGHT_FOOD];
    int targets = counts[TILE_TARGET] + counts[TILE_BOX_ON_TARGET] + counts[TILE_SPAWN_ON_TARGET];
    if (spawns == 0) {
        return "a quest needs a spawn (@)";
    }
    if (spawns > QUEST_MOST_SNAKES) {
        return "a quest has at most 8 spawns";
    }
    if (targets + counts[TILE_GOAL] + counts[TILE_CHECKPOINT] + counts[TILE_DOOR] +
            counts[TILE_BOX] >
        QUEST_MOST_PIECES) {
        return "a quest has at most 4096 goals, checkpoints, doors, boxes and targets";
    }
    if (food > QUEST_MOST_FOOD) {
        return "a quest has at most 4096 pieces of food";
    }
    if (map->cutting && spawns * map->start_length + food > QUEST_MOST_SEGMENTS_WITH_CUTTING) {
        return "with cutting, the snakes' lengths and the food add up to at most 128";
    }
    if (targets + counts[TILE_GOAL] == 0) {
        return "a quest needs a goal (g) or a target (o)";
    }
    return counts[TILE_DOOR] && !targets ? "a door (d) needs a target (o)" : NULL;
}

static bool parse_grid(MapParser *parser) {
    Grid grid = {0};
    learn_tile_letters(&grid);
    if (!collect_rows(parser, &grid)) {
        return false;
    }
    int counts[TILE_COUNT] = {0};
    fill_tiles(parser, &grid, counts);
    const Map *map = parser->map;
    if (map_can_become(map, TOPOLOGY_SPHERE) && (map->width % 2 || map->height % 2)) {
        return map_parser_fail(parser, parser->tiles_line,
                               "the grid is %dx%d; a map that can become a sphere needs an even "
                               "width and height",
                               map->width, map->height);
    }
    const char *fault = map->kind == MAP_QUEST ? quest_fault(map, counts) : NULL;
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
        return map_parser_fail(parser, line, "a map with rooms or a field cannot be folded");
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
        return map_parser_fail(parser, line, "the file has a zero byte; save it as UTF-8 text");
    }
    bool has_byte_order_mark = strncmp(text, "\xEF\xBB\xBF", 3) == 0;
    parser->lines = (Lines){.rest = has_byte_order_mark ? text + 3 : text, .end = text + size};
    if (!map_parse_settings(parser)) {
        return false;
    }
    map_drop_settings_of_other_kind(parser);
    return parse_grid(parser) && map_check_sides(parser) && map_check_rooms(parser) &&
           map_carve_rock(parser) && decide_folds(parser);
}

bool map_parse(const char *file, const void *text, size_t size, Map *map, MapWarnings *warnings,
               Error *error) {
    *map = (Map){.start_length = 3, .pull = true};
    MapParser parser = {.file = file, .map = map, .warnings = warnings, .error = error};
    if (size > MAP_MOST_BYTES) {
        return map_parser_fail(&parser, 1, "the map is over the limit of %d bytes", MAP_MOST_BYTES);
    }
    name_after_file(map, file);
    Bytes copy = {0};
    bytes_append(&copy, text, size);
    bytes_put_fixed(&copy, 0, 1);
    bool good = parse_copy(&parser, (char *)copy.data, size);
    bytes_free(&copy);
    if (!good) {
        map_free(map);
    }
    return good;
}
