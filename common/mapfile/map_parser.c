#include "mapfile/map_parser.h"

#include "system/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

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

static void name_after_file(Map *map, const char *file) {
    const char *slash = strrchr(file, '/');
    text_copy_printable(map->name, sizeof map->name, slash ? slash + 1 : file);
    char *extension = strrchr(map->name, '.');
    if (extension && extension > map->name && strcasecmp(extension, ".map") == 0) {
        *extension = '\0';
    }
}

static bool settle_folds(MapParser *parser) {
    Map *map = parser->map;
    int line = parser->key_lines[KEY_FOLDS];
    // The pictures of curved rooms and caves hold for one topology only.
    bool can_fold = !map->room_size && !map->field[0];
    // Version 1 has no such key. There a plane with portals and another view is a set of islands.
    bool usual = can_fold && !(map->portal_count > 0 && map_is_always_a_plane(map) &&
                               map->view != VIEW_SURFACE);
    map->folds = line ? map->folds : usual;
    map->states_folds = map->folds != usual;
    return can_fold || !map->folds ||
           map_parser_fail(parser, line, "a map with rooms or a field cannot be folded");
}

static bool parse_copy(MapParser *parser, char *text, size_t size) {
    if (strlen(text) < size) {
        int line = 1;
        for (const char *next = text; *next; next++) {
            line += *next == '\n';
        }
        return map_parser_fail(parser, line, "the file has a zero byte; save it as UTF-8 text");
    }
    parser->lines = (Lines){strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text, text + size};
    return map_parse_settings(parser) && map_parse_grid(parser) && map_check_sides(parser) &&
           map_check_rooms(parser) && map_carve_rock(parser) && settle_folds(parser);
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
