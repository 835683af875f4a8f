#include "battlesnake/true_board.h"

#include "base/numbers.h"
#include "bot_io/bot_messages.h"
#include "system/json_line.h"

#include <string.h>

// A cell takes about 16 bytes of a request, and the official JavaScript starter takes 100 kB.
enum { MOST_CELLS = 64 * 64 };

static bool refuse(const json_t *map, const char *cause, Error *error) {
    return FAIL(error, "a Battlesnake bot cannot play on %s, since %s",
                json_field_text(map, "name"), cause);
}

bool true_board_check_map(const json_t *map, Error *error) {
    if ((int64_t)json_field_int(map, "width") * json_field_int(map, "height") > MOST_CELLS) {
        return refuse(map, "a board of over 4,096 cells is too large for its requests", error);
    }
    if (strcmp(json_field_text(map, "mode"), MODE_NAMES[MODE_TERRITORY]) == 0) {
        return refuse(map, "its board cannot show land", error);
    }
    if (json_array_size(json_object_get(map, "triggers")) > 0 ||
        json_field_is_true(map, "cutting")) {
        return refuse(map, "its board cannot show folds", error);
    }
    return true;
}

bool true_board_wraps(const json_t *line) {
    return strcmp(json_field_text(line, "topology"), TOPOLOGY_NAMES[TOPOLOGY_TORUS]) == 0;
}

// This returns -1 for a side that is closed.
static json_int_t link_of(const json_t *links, int cell, int side) {
    const json_t *sides = json_array_get(json_object_get(links, "links"), (size_t)cell);
    const json_t *link = json_array_get(sides, (size_t)side);
    return json_is_integer(link) ? json_integer_value(link) : -1;
}

bool true_board_is_wall(const json_t *links, int cell) {
    for (int side = 0; side < SIDE_COUNT; side++) {
        if (link_of(links, cell, side) >= 0) {
            return false;
        }
    }
    return true;
}

int true_board_neighbour(const json_t *map, const json_t *links, int cell, int side) {
    int width = max_int(json_field_int(map, "width"), 1);
    int height = max_int(json_field_int(map, "height"), 1);
    int x = cell % width + side_dx(side);
    int y = cell / width + side_dy(side);
    if (true_board_wraps(links)) {
        x = (x + width) % width;
        y = (y + height) % height;
    }
    return x >= 0 && y >= 0 && x < width && y < height ? y * width + x : -1;
}

// A portal in a wall is no matter, since no move that looks safe leads into it.
static bool has_plain_links(const json_t *map, const json_t *links, int cell) {
    for (int side = 0; side < SIDE_COUNT; side++) {
        int seen = true_board_neighbour(map, links, cell, side);
        bool is_open = seen >= 0 && !true_board_is_wall(links, seen);
        if (is_open && link_of(links, cell, side) != seen) {
            return false;
        }
    }
    return true;
}

bool true_board_check_links(const json_t *map, const json_t *links, Error *error) {
    bool is_flat = strcmp(json_field_text(links, "topology"), TOPOLOGY_NAMES[TOPOLOGY_PLANE]) == 0;
    if (!is_flat && !true_board_wraps(links)) {
        return refuse(map, "its board can show no seams but those of a torus", error);
    }
    for (int cell = 0; cell < (int)json_array_size(json_object_get(links, "links")); cell++) {
        if (!true_board_is_wall(links, cell) && !has_plain_links(map, links, cell)) {
            return refuse(map, "its board cannot show portals in the open", error);
        }
    }
    return true;
}

// This frees the text.
static json_t *parse_line(Bytes *text) {
    json_t *line = json_loadb((const char *)text->data, text->size, 0, NULL);
    bytes_free(text);
    return line;
}

bool true_board_check_match(const Match *match, Error *error) {
    const Space *space = match->world.space;
    Bytes text = {0};
    bot_messages_add_map(&text, match, 0);
    json_t *map = parse_line(&text);
    bool is_true = true_board_check_map(map, error);
    // No line says so in advance, so on a server the bot learns of this when the first fold starts.
    if (match->mode == MODE_SURVIVAL && space->map.folds) {
        is_true = refuse(map, "its board cannot show the folds of survival", error);
    }
    if (is_true) {
        bot_messages_add_links(&text, space, space->map.topology);
        json_t *links = parse_line(&text);
        is_true = true_board_check_links(map, links, error);
        json_decref(links);
    }
    json_decref(map);
    return is_true;
}
