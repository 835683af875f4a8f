// What the parts of the map parser share. Private to this directory.
#pragma once

#include "mapfile/map_text.h"

typedef struct {
    const char *file;
    // The unread text, in a copy that the parser cuts into lines. NULL after the last line.
    char *rest;
    int line;
    int tiles_line;
    int portal_lines[MAP_MOST_PORTALS];
    int portal_capacity;
    Map *map;
    MapWarnings *warnings;
    Error *error;
} MapParser;

// The next line without its ending and trailing blanks, or NULL.
char *map_parser_next_line(MapParser *parser);
// Returns false.
bool map_parser_fail(MapParser *parser, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void map_parser_warn(MapParser *parser, int line, const char *cause);

// Reads up to and including the [tiles] line.
bool map_parse_settings(MapParser *parser);
bool map_parse_grid(MapParser *parser);
