#include "mapfile/map_parser.h"

#include "base/alloc.h"
#include "system/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

char *map_parser_next_line(MapParser *parser) {
    char *line = parser->rest;
    if (!line || !*line) {
        return NULL;
    }
    char *end = line + strcspn(line, "\r\n");
    parser->rest = *end ? end + 1 + (end[0] == '\r' && end[1] == '\n') : NULL;
    while (end > line && (end[-1] == ' ' || end[-1] == '\t')) {
        end--;
    }
    *end = '\0';
    parser->line++;
    return line;
}

bool map_parser_fail(MapParser *parser, int line, const char *format, ...) {
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    Error raw;
    error_format(&raw, "%s:%d: %s", parser->file, line, cause);
    text_copy_printable(parser->error->text, sizeof parser->error->text, raw.text);
    return false;
}

void map_parser_warn(MapParser *parser, int line, const char *cause) {
    MapWarnings *warnings = parser->warnings;
    if (warnings && warnings->count < MAP_MOST_WARNINGS) {
        error_format(&warnings->warnings[warnings->count++], "%s:%d: warning: %s", parser->file,
                     line, cause);
    }
}

// `used_sides` holds a bit for each side of each cell that is already in a portal end.
static bool claim_portal_end(MapParser *parser, int index, PortalEnd end, uint8_t *used_sides) {
    const Map *map = parser->map;
    int width = map->portals[index].width;
    int line = parser->portal_lines[index];
    bool runs_east = side_dx(end.side) == 0;
    if (end.x + (runs_east ? width : 1) > map->width ||
        end.y + (runs_east ? 1 : width) > map->height) {
        return map_parser_fail(parser, line, "the portal end at %d,%d is not inside the %dx%d map",
                               end.x, end.y, map->width, map->height);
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

static bool check_portals(MapParser *parser) {
    const Map *map = parser->map;
    uint8_t *used_sides = alloc_zeroed((size_t)map_cell_count(map), 1);
    bool good = true;
    for (int i = 0; good && i < map->portal_count; i++) {
        good = claim_portal_end(parser, i, map->portals[i].ends[0], used_sides) &&
               claim_portal_end(parser, i, map->portals[i].ends[1], used_sides);
    }
    free(used_sides);
    return good;
}

static void name_after_file(Map *map, const char *file) {
    const char *slash = strrchr(file, '/');
    text_copy_printable(map->name, sizeof map->name, slash ? slash + 1 : file);
    char *extension = strrchr(map->name, '.');
    if (extension && extension > map->name && strcasecmp(extension, ".map") == 0) {
        *extension = '\0';
    }
}

static bool parse_copy(MapParser *parser, char *text, size_t size) {
    if (strlen(text) < size) {
        int line = 1;
        for (const char *next = text; *next; next++) {
            line += *next == '\n';
        }
        return map_parser_fail(parser, line, "the file has a zero byte; save it as UTF-8 text");
    }
    parser->rest = strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
    return map_parse_settings(parser) && map_parse_grid(parser) && check_portals(parser);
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
