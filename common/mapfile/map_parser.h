// What the parts of the map parser share. Private to this directory.
#pragma once

#include "mapfile/map_text.h"
#include "system/lines.h"

#include <string.h>

typedef enum {
    KEY_VERSION,
    KEY_NAME,
    KEY_KIND,
    KEY_TOPOLOGY,
    KEY_EDGES,
    KEY_LENGTH,
    KEY_PULL,
    KEY_FOLDS,
    KEY_HINT,
    KEY_PAR,
    KEY_GREY,
    KEY_VIEW,
    KEY_ROOMS,
    KEY_FIELD,
    KEY_THRESHOLD,
    KEY_ROCK,
    // These may repeat.
    KEY_PORTAL,
    KEY_SCREEN,
    KEY_ARCH,
    KEY_COUNT,
} MapKey;

typedef struct {
    const char *file;
    // Over a copy of the text.
    Lines lines;
    int tiles_line;
    // 0 for a key that is not there.
    int key_lines[KEY_COUNT];
    int portal_lines[MAP_MOST_PORTALS];
    int fixture_lines[MAP_MOST_FIXTURES];
    bool rock_is_in_tiles;
    int portal_capacity;
    Map *map;
    MapWarnings *warnings;
    Error *error;
} MapParser;

// Returns false.
bool map_parser_fail(MapParser *parser, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void map_parser_warn(MapParser *parser, int line, const char *cause);

// Reads up to and including the [tiles] line.
bool map_parse_settings(MapParser *parser);
bool map_parse_grid(MapParser *parser);

// The values that name runs of cell sides.
bool map_parse_portal(MapParser *parser, char *value);
bool map_parse_fixture(MapParser *parser, FixtureKind kind, char *value);

// These need the grid.
bool map_check_sides(MapParser *parser);
bool map_check_rooms(MapParser *parser);
bool map_carve_rock(MapParser *parser);
