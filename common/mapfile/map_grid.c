// The rows after [tiles].
#include "mapfile/map_parser.h"

#include "base/alloc.h"
#include "base/numbers.h"

#include <ctype.h>
#include <string.h>
#include <utf8proc.h>

typedef struct {
    // NULL for a blank row.
    const char *rows[MAP_LARGEST_SIDE];
    int first_line;
    // For each byte, its Tile plus one; zero where it is no tile.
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
        grid->first_line = grid->first_line ? grid->first_line : parser->lines.number;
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
            if (arena ? tile >= TILE_GOAL : tile == TILE_FOOD) {
                if (!warned) {
                    map_parser_warn(parser, grid->first_line + y,
                                    arena ? "quest tiles in an arena are floor"
                                          : "food in a quest is floor");
                }
                warned = true;
                tile = TILE_FLOOR;
            }
            map->tiles[map_cell(map, x, y)] = (uint8_t)tile;
            counts[tile]++;
        }
    }
}

static const char *quest_fault(const int counts[TILE_COUNT]) {
    int targets = counts[TILE_TARGET] + counts[TILE_BOX_ON_TARGET] + counts[TILE_SPAWN_ON_TARGET];
    if (counts[TILE_SPAWN] + counts[TILE_SPAWN_ON_TARGET] == 0) {
        return "a quest needs a spawn (@)";
    }
    if (counts[TILE_SPAWN] + counts[TILE_SPAWN_ON_TARGET] > QUEST_MOST_SNAKES) {
        return "a quest has at most 8 spawns";
    }
    if (targets + counts[TILE_GOAL] + counts[TILE_CHECKPOINT] + counts[TILE_DOOR] +
            counts[TILE_BOX] >
        QUEST_MOST_PIECES) {
        return "a quest has at most 4096 goals, checkpoints, doors, boxes and targets";
    }
    if (targets + counts[TILE_GOAL] == 0) {
        return "a quest needs a goal (g) or a target (o)";
    }
    return counts[TILE_DOOR] && !targets ? "a door (d) needs a target (o)" : NULL;
}

bool map_parse_grid(MapParser *parser) {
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
    const char *fault = map->kind == MAP_QUEST ? quest_fault(counts) : NULL;
    return !fault || map_parser_fail(parser, parser->tiles_line, "%s", fault);
}
