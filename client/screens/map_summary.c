#include "screens/map_summary.h"

#include "mapfile/map_load.h"
#include "maps/loaded_map.h"
#include "rules/referee.h"
#include "system/translate.h"
#include "ui/minimap.h"

#include <ctype.h>
#include <string.h>

// The file is plain to see beside its fault, and its path would leave no room for the cause.
static Text fault_of(const char *file, const Error *error) {
    const char *cause = error->text;
    if (strncmp(cause, file, strlen(file)) == 0) {
        cause += strlen(file);
        cause += strspn(cause, ": ");
    }
    Text fault;
    text_copy_printable(fault.text, sizeof fault.text, cause);
    return fault;
}

// An error starts in lower case, to follow a file's name. Only ASCII is changed.
static Text as_sentence(Text fault) {
    fault.text[0] = (char)toupper((unsigned char)fault.text[0]);
    return fault;
}

static Text with_line_number(Text fault) {
    // Translators: The %s is a line's number, a colon and what is wrong there.
    return isdigit((unsigned char)fault.text[0]) ? text_of(_("Line %s"), fault.text)
                                                 : as_sentence(fault);
}

// A map that is still being drawn is mended in the editor, where its lines have no numbers.
static Text without_line_number(Text fault) {
    int used = 0;
    if (sscanf(fault.text, "%*d: %n", &used) == 0 && used > 0) {
        return as_sentence(text_of("%s", fault.text + used));
    }
    return with_line_number(fault);
}

MapSummary map_summary_of_failure(const char *file, const Error *failure) {
    MapSummary summary = {.state = MAP_UNREADABLE,
                          .fault = with_line_number(fault_of(file, failure))};
    text_copy_printable(summary.name, sizeof summary.name, path_stem(file).text);
    return summary;
}

static MapSummary describe(const Map *map) {
    MapSummary summary = {.kind = map->kind,
                          .topology = map->topology,
                          .mode = map->mode ? map->mode - 1 : MODE_ARENA,
                          .width = map->width,
                          .height = map->height,
                          .floor_count = map_floor_count(map),
                          .par = map->par,
                          .picture = map_picture_of(map)};
    if (map->kind == MAP_QUEST) {
        summary.mode = MODE_QUEST;
    }
    memcpy(summary.name, map->name, sizeof summary.name);
    memcpy(summary.author, map->author, sizeof summary.author);
    memcpy(summary.hint, map->hint, sizeof summary.hint);
    return summary;
}

// A server plays an unchanged copy of a stock quest as that quest.
static bool is_stock_quest(const LoadedMap *loaded) {
    Path path = path_of("%s/%s.map", map_stock_directory(MAP_QUEST).text, loaded->id);
    LoadedMap *stock = loaded_map_load(path.text, &(Error){0});
    bool is_same = stock && key_equals(&stock->hash, &loaded->hash);
    loaded_map_release(stock);
    return is_same;
}

MapSummary map_summary_of(const char *file, const Bytes *text) {
    Map map;
    Error error;
    bool is_playable = map_parse(file, text->data, text->size, &map, NULL, &error);
    if (!is_playable && !map_parse_unchecked(file, text->data, text->size, &map, &(Error){0})) {
        return map_summary_of_failure(file, &error);
    }
    MapSummary summary = describe(&map);
    if (is_playable) {
        LoadedMap *loaded = loaded_map_create(space_create(&map), path_stem(file).text);
        is_playable = referee_check_map(loaded->space, file, &error);
        if (loaded_map_is_quest(loaded) && !is_stock_quest(loaded)) {
            loaded_map_mark_with_hash(loaded);
        }
        memcpy(summary.id, loaded->id, sizeof summary.id);
        loaded_map_release(loaded);
    } else {
        map_free(&map);
    }
    summary.state = is_playable ? MAP_PLAYABLE : MAP_UNFINISHED;
    if (!is_playable) {
        summary.fault = without_line_number(fault_of(file, &error));
    }
    return summary;
}

void map_summary_free(MapSummary *summary) {
    map_picture_free(&summary->picture);
}

Text map_summary_kind(const MapSummary *summary) {
    return text_of("%s · %s", translated(MODE_RULES[summary->mode]->title),
                   surface_title(summary->topology));
}
