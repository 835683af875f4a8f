#include "mapfile/map_rewrite.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "mapfile/map_compare.h"
#include "mapfile/map_parser.h"
#include "rules/mode.h"

#include <stdlib.h>

static const char BLANK_MAP[] = "[tiles]\n...\n...\n...\n";

// Portals are one list, and screens and arches together are another.
typedef struct {
    bool is_of_portals;
    const int *lines;
    int old_count;
    int new_count;
    int next_old;
    int next_new;
} List;

typedef struct {
    MapParser parser;
    Map old;
    const Map *map;
    // This is what is left of the original.
    const char *rest;
    const char *end;
    int line_number;
    const char *newline;
    List lists[2];
    Bytes *text;
} Rewrite;

// The line includes its ending.
static Payload take_line(Rewrite *rewrite) {
    const char *start = rewrite->rest;
    const char *next = start;
    while (next < rewrite->end && *next != '\r' && *next != '\n') {
        next++;
    }
    if (next < rewrite->end && *next == '\r') {
        next++;
    }
    if (next < rewrite->end && *next == '\n') {
        next++;
    }
    rewrite->rest = next;
    rewrite->line_number++;
    return (Payload){(const uint8_t *)start, (size_t)(next - start)};
}

static const char *first_line_ending(const char *text, size_t size) {
    for (size_t i = 0; i < size && text[i] != '\n'; i++) {
        if (text[i] == '\r') {
            return i + 1 < size && text[i + 1] == '\n' ? "\r\n" : "\r";
        }
    }
    return "\n";
}

static Text number_unless(int value, int usual) {
    return value == usual ? (Text){0} : text_of("%d", value);
}

static Text word_if(bool is_needed, const char *word) {
    return text_of("%s", is_needed ? word : "");
}

Text threshold_text(double threshold) {
    Text text = text_of("%.15g", threshold);
    return strtod(text.text, NULL) == threshold ? text : text_of("%.17g", threshold);
}

// The value is empty where the key can be left out.
static Text value_of(const Map *map, MapKey key) {
    bool is_cave = map->field[0];
    switch (key) {
    case KEY_NAME:
        return text_of("%s", map->name);
    case KEY_AUTHOR:
        return text_of("%s", map->author);
    case KEY_KIND:
        return word_if(map->kind != MAP_ARENA, MAP_KIND_NAMES[map->kind]);
    case KEY_MODE:
        return text_of("%s", map->mode ? MODE_NAMES[map->mode - 1] : "");
    case KEY_TOPOLOGY:
        return word_if(map->topology != TOPOLOGY_PLANE, TOPOLOGY_NAMES[map->topology]);
    case KEY_EDGES:
        return word_if(map->edges != EDGES_SLIDE, EDGES_NAMES[map->edges]);
    case KEY_LENGTH:
        return number_unless(map->start_length, 3);
    case KEY_PULL:
        return word_if(!map->pull, "no");
    case KEY_CUTTING:
        return word_if(map->cutting, "yes");
    case KEY_FOLDS:
        return word_if(map->states_folds, map->folds ? "yes" : "no");
    case KEY_HINT:
        return text_of("%s", map->hint);
    case KEY_PAR:
        return number_unless(map->par, 0);
    case KEY_GREY:
        return number_unless(map->grey, 0);
    case KEY_VIEW:
        return word_if(map->view != VIEW_SURFACE, VIEW_NAMES[map->view]);
    case KEY_ROOMS:
        return number_unless(map->room_size, 0);
    case KEY_FIELD:
        return text_of("%s", map->field);
    case KEY_THRESHOLD:
        return word_if(is_cave, threshold_text(map->threshold).text);
    case KEY_ROCK:
        return word_if(is_cave, map->rock_is_pending ? "field" : "tiles");
    default:
        return (Text){0};
    }
}

static void write_key(Rewrite *rewrite, MapKey key, Text value) {
    if (value.text[0]) {
        bytes_print(rewrite->text, "%s = %s%s", MAP_KEY_NAMES[key], value.text, rewrite->newline);
    }
}

// This writes the key's new line and returns true, if its value has changed.
static bool replace_key(Rewrite *rewrite, MapKey key) {
    if (key == KEY_VERSION) {
        int needed = map_first_version(rewrite->map);
        if (needed <= max_int(rewrite->parser.version, map_first_version(&rewrite->old))) {
            return false;
        }
        write_key(rewrite, key, text_of("%d", needed));
        return true;
    }
    Text value = value_of(rewrite->map, key);
    if (strcmp(value.text, value_of(&rewrite->old, key).text) == 0) {
        return false;
    }
    write_key(rewrite, key, value);
    return true;
}

static void write_items_until(Rewrite *rewrite, List *list, int end) {
    for (; list->next_new < end; list->next_new++) {
        if (list->is_of_portals) {
            write_key(rewrite, KEY_PORTAL, portal_text(&rewrite->map->portals[list->next_new]));
        } else {
            const Fixture *fixture = &rewrite->map->fixtures[list->next_new];
            write_key(rewrite, fixture->kind == FIXTURE_ARCH ? KEY_ARCH : KEY_SCREEN,
                      fixture_text(fixture));
        }
    }
}

static bool is_same_item(const Rewrite *rewrite, const List *list, int old, int item) {
    if (list->is_of_portals) {
        return portals_are_equal(&rewrite->old.portals[old], &rewrite->map->portals[item]);
    }
    return fixtures_are_equal(&rewrite->old.fixtures[old], &rewrite->map->fixtures[item]);
}

// The items keep the map's order, so those that come before this one are written first.
static void rewrite_item(Rewrite *rewrite, List *list, Payload line) {
    int old = list->next_old++;
    for (int item = list->next_new; item < list->new_count; item++) {
        if (is_same_item(rewrite, list, old, item)) {
            write_items_until(rewrite, list, item);
            bytes_append(rewrite->text, line.data, line.size);
            list->next_new++;
            break;
        }
    }
    if (list->next_old == list->old_count) {
        write_items_until(rewrite, list, list->new_count);
    }
}

static void rewrite_setting(Rewrite *rewrite) {
    Payload line = take_line(rewrite);
    for (List *list = rewrite->lists; list < rewrite->lists + COUNT_OF(rewrite->lists); list++) {
        if (list->next_old < list->old_count &&
            list->lines[list->next_old] == rewrite->line_number) {
            rewrite_item(rewrite, list, line);
            return;
        }
    }
    for (int key = 0; key < KEY_PORTAL; key++) {
        if (rewrite->parser.key_lines[key] == rewrite->line_number &&
            replace_key(rewrite, (MapKey)key)) {
            return;
        }
    }
    bytes_append(rewrite->text, line.data, line.size);
}

// New keys follow the last old one, or else the comments.
static void rewrite_settings(Rewrite *rewrite) {
    int last_key_line = 0;
    for (int key = 0; key < KEY_COUNT; key++) {
        last_key_line = max_int(last_key_line, rewrite->parser.key_lines[key]);
    }
    if (last_key_line == 0) {
        last_key_line = rewrite->parser.tiles_line - 1;
    }
    while (rewrite->line_number < last_key_line) {
        rewrite_setting(rewrite);
    }
    for (int key = 0; key < KEY_PORTAL; key++) {
        if (!rewrite->parser.key_lines[key]) {
            replace_key(rewrite, (MapKey)key);
        }
    }
    for (List *list = rewrite->lists; list < rewrite->lists + COUNT_OF(rewrite->lists); list++) {
        write_items_until(rewrite, list, list->new_count);
    }
    while (rewrite->line_number < rewrite->parser.first_row_line - 1) {
        rewrite_setting(rewrite);
    }
}

static void rewrite_grid(Rewrite *rewrite) {
    const Map *map = rewrite->map;
    const Map *old = &rewrite->old;
    bool is_same_size = map->width == old->width && map->height == old->height;
    for (int y = 0; y < map->height; y++) {
        Payload line = is_same_size ? take_line(rewrite) : (Payload){0};
        Cell first = map_cell(map, 0, y);
        if (is_same_size &&
            memcmp(map->tiles + first, old->tiles + first, (size_t)map->width) == 0) {
            bytes_append(rewrite->text, line.data, line.size);
        } else {
            map_write_row(map, y, rewrite->text);
            bytes_print(rewrite->text, "%s", rewrite->newline);
        }
    }
    if (is_same_size) {
        bytes_append(rewrite->text, rewrite->rest, (size_t)(rewrite->end - rewrite->rest));
    }
}

void map_rewrite(const char *file, const Bytes *original, const Map *map, Bytes *text) {
    const char *source = original->size > 0 ? (const char *)original->data : BLANK_MAP;
    size_t size = original->size > 0 ? original->size : strlen(BLANK_MAP);
    Error error;
    Rewrite rewrite = {.parser = {.file = file, .map = &rewrite.old, .error = &error},
                       .map = map,
                       .rest = source,
                       .end = source + size,
                       .newline = first_line_ending(source, size),
                       .text = text};
    map_parser_read(&rewrite.parser, source, size);
    // A new file must keep its name if it is moved.
    if (original->size == 0) {
        rewrite.old.name[0] = '\0';
    }
    rewrite.lists[0] = (List){.is_of_portals = true,
                              .lines = rewrite.parser.portal_lines,
                              .old_count = rewrite.old.portal_count,
                              .new_count = map->portal_count};
    rewrite.lists[1] = (List){.lines = rewrite.parser.fixture_lines,
                              .old_count = rewrite.old.fixture_count,
                              .new_count = map->fixture_count};
    size_t mark_size = strlen(BYTE_ORDER_MARK);
    if (memcmp(source, BYTE_ORDER_MARK, mark_size) == 0) {
        bytes_append(text, source, mark_size);
        rewrite.rest += mark_size;
    }
    rewrite_settings(&rewrite);
    rewrite_grid(&rewrite);
    map_free(&rewrite.old);
}
