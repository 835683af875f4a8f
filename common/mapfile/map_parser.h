// The parts of the map parser share this header, which is private to this directory.
#pragma once

#include "mapfile/map_text.h"
#include "system/lines.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef enum {
    KEY_VERSION,
    KEY_NAME,
    KEY_AUTHOR,
    KEY_KIND,
    KEY_MODE,
    KEY_TOPOLOGY,
    KEY_EDGES,
    KEY_LENGTH,
    KEY_PULL,
    KEY_CUTTING,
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

extern const char *const MAP_KEY_NAMES[];

typedef struct {
    const char *file;
    // These run over a copy of the text.
    Lines lines;
    int tiles_line;
    int first_row_line;
    int version;
    // An entry is 0 for a key that is not there.
    int key_lines[KEY_COUNT];
    int portal_lines[MAP_MOST_PORTALS];
    int fixture_lines[MAP_MOST_FIXTURES];
    bool rock_is_in_tiles;
    int portal_capacity;
    Map *map;
    MapWarnings *warnings;
    Error *error;
} MapParser;

// This fills in the parser's map, as map_parse_unchecked does, and notes where each part of it is.
bool map_parser_read(MapParser *parser, const void *text, size_t size);

// This returns the first version of the format that can hold the map.
int map_first_version(const Map *map);
// These return the value of a key that may repeat.
Text portal_text(const Portal *portal);
Text fixture_text(const Fixture *fixture);
void map_write_row(const Map *map, int y, Bytes *text);

// This returns false.
bool map_parser_fail(MapParser *parser, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void map_parser_warn(MapParser *parser, int line, const char *cause);
// This notes a cell that an error is about.
void map_parser_mark_error(MapParser *parser, Cell cell);

// This reads up to and including the [tiles] line.
bool map_parse_settings(MapParser *parser);
void map_drop_settings_of_other_kind(MapParser *parser);
// These need the grid.
bool map_check_sides(MapParser *parser);
bool map_check_rooms(MapParser *parser);
bool map_carve_rock(MapParser *parser);
