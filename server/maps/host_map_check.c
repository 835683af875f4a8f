#include "maps/host_map_check.h"

#include "base/numbers.h"
#include "field/field.h"
#include "mapfile/map_text.h"
#include "rules/referee.h"
#include "system/name.h"

// Every stock arena but the one for a thousand snakes is within these.
enum {
    LONGEST_SIDE = 256,
    MOST_CELLS = 128 * 128,
    MOST_PORTALS = 64,
    MOST_PORTAL_WIDTH = 1024,
    MOST_FOOD = 256,
    MOST_TRIGGERS = 64,
    MOST_FIXTURES = 32,
    MOST_FIELD_STEPS = 200,
};

// A game builds a cave's rock from blocks of this size, with a vertex wherever rock meets air
// between two whole coordinates.
enum { BLOCK_SIDE = 8, BLOCK_HEIGHT = 16, MOST_VERTICES_IN_BLOCK = 700 };

static int count_tiles(const Map *map, bool (*is_counted)(Tile tile)) {
    int count = 0;
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        if (is_counted(map->tiles[cell])) {
            count++;
        }
    }
    return count;
}

static int total_portal_width(const Map *map) {
    int width = 0;
    for (int i = 0; i < map->portal_count; i++) {
        width += map->portals[i].width;
    }
    return width;
}

static int count_field_steps(const Map *map) {
    Field field;
    return map->field[0] && field_compile(map->field, &field, &(Error){0}) ? field.count : 0;
}

bool host_map_check_limits(const Map *map, Notice *refusal) {
    if (map->kind == MAP_QUEST) {
        return REFUSE(refusal, NOTICE_MAP_IS_QUEST);
    }
    const struct {
        NoticeCode code;
        int found;
        int most;
    } limits[] = {
        {NOTICE_MAP_SIDE_TOO_LONG, max_int(map->width, map->height), LONGEST_SIDE},
        {NOTICE_MAP_TOO_MANY_CELLS, map_cell_count(map), MOST_CELLS},
        {NOTICE_MAP_TOO_MANY_PORTALS, map->portal_count, MOST_PORTALS},
        {NOTICE_MAP_PORTALS_TOO_WIDE, total_portal_width(map), MOST_PORTAL_WIDTH},
        {NOTICE_MAP_TOO_MUCH_FOOD, count_tiles(map, tile_is_food), MOST_FOOD},
        {NOTICE_MAP_TOO_MANY_TRIGGERS, count_tiles(map, tile_is_trigger), MOST_TRIGGERS},
        {NOTICE_MAP_TOO_MUCH_SCENERY, map->fixture_count, MOST_FIXTURES},
        {NOTICE_MAP_FORMULA_TOO_LONG, count_field_steps(map), MOST_FIELD_STEPS},
    };
    for (int i = 0; i < COUNT_OF(limits); i++) {
        if (limits[i].found > limits[i].most) {
            return REFUSE(refusal, limits[i].code, .number = limits[i].found,
                          .total = limits[i].most);
        }
    }
    if (name_piles_marks(map->name) || name_piles_marks(map->author) ||
        name_piles_marks(map->hint)) {
        return REFUSE(refusal, NOTICE_MAP_TEXT_PILED);
    }
    return true;
}

static int count_vertices(const Map *map, const Field *field, int west, int north) {
    bool is_rock[BLOCK_SIDE + 1][BLOCK_SIDE + 1][BLOCK_HEIGHT + 1];
    int count = 0;
    for (int x = 0; x <= min_int(BLOCK_SIDE, map->width - west); x++) {
        for (int y = 0; y <= min_int(BLOCK_SIDE, map->height - north); y++) {
            for (int z = 0; z <= BLOCK_HEIGHT; z++) {
                bool here = field_at(field, west + x, north + y, z) > map->threshold;
                is_rock[x][y][z] = here;
                count += x > 0 && is_rock[x - 1][y][z] != here;
                count += y > 0 && is_rock[x][y - 1][z] != here;
                count += z > 0 && is_rock[x][y][z - 1] != here;
            }
        }
    }
    return count;
}

static bool check_rock(const Map *map, Notice *refusal) {
    Field field;
    if (!map->field[0] || !field_compile(map->field, &field, &(Error){0})) {
        return true;
    }
    for (int north = 0; north < map->height; north += BLOCK_SIDE) {
        for (int west = 0; west < map->width; west += BLOCK_SIDE) {
            if (count_vertices(map, &field, west, north) > MOST_VERTICES_IN_BLOCK) {
                return REFUSE(refusal, NOTICE_MAP_ROCK_TOO_ROUGH);
            }
        }
    }
    return true;
}

static bool check_room(const Space *space, int snakes, Notice *refusal) {
    enum { SPARE_TRIES = 50 };
    Referee referee;
    referee_init(&referee, space, snakes, 1, 0);
    for (int seat = 0; seat < snakes; seat++) {
        referee_join(&referee, &(Profile){0}, (Tally){0});
    }
    referee_try(&referee, &(Event){.type = EVENT_ROUND_START, .ticks = 1});
    int placed = 0;
    for (int tries = 0; tries < snakes + SPARE_TRIES && placed < snakes; tries++) {
        Event spawn = {.type = EVENT_SPAWN, .snake = placed};
        if (spawner_find(&referee.spawner, &referee.match.world, &referee.random, &spawn.spawn.cell,
                         &spawn.spawn.heading) &&
            referee_try(&referee, &spawn)) {
            placed++;
        }
    }
    referee_free(&referee);
    if (placed < snakes) {
        return REFUSE(refusal, NOTICE_MAP_TOO_CRAMPED, .number = snakes);
    }
    return true;
}

// The limits come before the parser's own checks, which take seconds on the largest caves.
static bool read_map(const Bytes *text, Map *map, Notice *refusal) {
    Error error;
    if (!map_parse_unchecked("map", text->data, text->size, map, &error)) {
        return REFUSE(refusal, NOTICE_MAP_NOT_VALID, .text = error.text);
    }
    bool is_light = host_map_check_limits(map, refusal) && check_rock(map, refusal);
    map_free(map);
    if (!is_light) {
        return false;
    }
    if (!map_parse("map", text->data, text->size, map, NULL, &error)) {
        return REFUSE(refusal, NOTICE_MAP_NOT_VALID, .text = error.text);
    }
    return true;
}

LoadedMap *host_map_load(const Bytes *text, int snakes, Notice *refusal) {
    Map map;
    if (!read_map(text, &map, refusal)) {
        return NULL;
    }
    Space *space = space_create(&map);
    if (!check_room(space, snakes, refusal)) {
        space_destroy(space);
        return NULL;
    }
    LoadedMap *loaded = loaded_map_create(space, HOST_MAP_ID);
    loaded->is_from_host = true;
    return loaded;
}
