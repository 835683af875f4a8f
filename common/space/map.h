// This is a map as its author wrote it: tiles, portals and settings. x runs east and y runs south.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    MAP_SMALLEST_SIDE = 3,
    MAP_LARGEST_SIDE = 1024,
    MAP_MOST_PORTALS = 4096,
    MAP_LONGEST_START = 1000,
    MAP_NAME_CAPACITY = 161,
    MAP_AUTHOR_CAPACITY = 81,
    MAP_FIELD_CAPACITY = 501,
    MAP_LARGEST_SIDE_WITH_FIELD = 256,
    MAP_LARGEST_ROOM = 64,
    MAP_MOST_FIXTURES = 256,
    MAP_WIDEST_FIXTURE = 16,
    MAP_HINT_CAPACITY = 241,
    QUEST_MOST_SNAKES = 8,
    // This counts goals, checkpoints, doors, boxes and targets together.
    QUEST_MOST_PIECES = 4096,
    // Each undo puts all of it out again, on the server and in every game.
    QUEST_MOST_FOOD = 4096,
    // An undo plays every move again, and each fold then looks at every segment.
    QUEST_MOST_SEGMENTS_WITH_CUTTING = 128,
    QUEST_MOST_MOVES = 20000,
};

// A cell is y * width + x, so cells compare in reading order.
typedef int32_t Cell;
enum { CELL_NONE = -1 };

// Sides go clockwise. A side is also a heading: the one that a snake would leave by.
typedef enum { SIDE_NORTH, SIDE_EAST, SIDE_SOUTH, SIDE_WEST } Side;
enum { SIDE_COUNT = 4 };

typedef enum {
    TOPOLOGY_PLANE,
    TOPOLOGY_SPHERE,
    TOPOLOGY_TORUS,
    TOPOLOGY_KLEIN,
    TOPOLOGY_PROJECTIVE,
} Topology;
enum { TOPOLOGY_COUNT = 5 };

typedef enum {
    TILE_FLOOR,
    TILE_WALL,
    TILE_GLASS,
    TILE_GAP,
    TILE_SPAWN,
    TILE_FOOD,
    // There is one for each topology, in their order.
    TILE_FIRST_TRIGGER,
    TILE_GOAL = TILE_FIRST_TRIGGER + TOPOLOGY_COUNT,
    TILE_CHECKPOINT,
    TILE_DOOR,
    TILE_BOX,
    TILE_TARGET,
    TILE_BOX_ON_TARGET,
    TILE_SPAWN_ON_TARGET,
    // Only a mirrored snake eats the first, and only a plain one the second.
    TILE_LEFT_FOOD,
    TILE_RIGHT_FOOD,
    TILE_COUNT,
} Tile;

typedef enum { MAP_ARENA, MAP_QUEST } MapKind;
typedef enum { EDGES_SLIDE, EDGES_DEADLY } Edges;

typedef struct {
    int x;
    int y;
    Side side;
} PortalEnd;

typedef struct {
    PortalEnd ends[2];
    int width;
    bool mirror;
} Portal;

typedef enum { VIEW_SURFACE, VIEW_UNFOLDED, VIEW_FIRST_PERSON, VIEW_RETRO } View;
enum { VIEW_COUNT = 4 };

// This is scenery along a run of cell sides. The rules ignore it.
typedef enum { FIXTURE_SCREEN, FIXTURE_ARCH } FixtureKind;
typedef struct {
    FixtureKind kind;
    PortalEnd place;
    int width;
} Fixture;

// This owns `tiles` and `portals`.
typedef struct {
    char name[MAP_NAME_CAPACITY];
    MapKind kind;
    Topology topology;
    Edges edges;
    int start_length;
    bool pull;
    // In a quest, this says whether a fold cuts the snakes.
    bool cutting;
    // This says whether a mode may fold it, apart from its own triggers, and whether its file must
    // say so.
    bool folds;
    bool states_folds;
    int width;
    int height;
    uint8_t *tiles;
    Portal *portals;
    int portal_count;

    // This is the Mode that an arena is made for, plus one, or 0 for any.
    int mode;

    // The rest matters only to the picture.
    char author[MAP_AUTHOR_CAPACITY];
    char hint[MAP_HINT_CAPACITY];
    // This is a quest's good number of moves, or 0.
    int par;
    // This is how much of the colour is drained from the floor and the sky, in percent.
    int grey;
    View view;
    Fixture fixtures[MAP_MOST_FIXTURES];
    int fixture_count;
    // In a curved arena, these are the side of its square rooms, and how many meet at each corner.
    // Elsewhere they are 0.
    int room_size;
    int rooms_at_corner;
    // This is empty, or an expression that is over `threshold` inside rock. The tiles have walls
    // there.
    char field[MAP_FIELD_CAPACITY];
    double threshold;
    // The tiles do not have those walls yet. Only a map that has not been checked is like this.
    bool rock_is_pending;
} Map;

// These are the words of the map format. Each list ends with NULL.
extern const char *const TOPOLOGY_NAMES[];
extern const char *const MAP_KIND_NAMES[];
extern const char *const EDGES_NAMES[];
extern const char *const VIEW_NAMES[];
// These are indexed by Tile and by Side.
extern const char TILE_LETTERS[];
extern const char SIDE_LETTERS[];

// The copy has tiles and portals of its own.
Map map_copy(const Map *map);
void map_free(Map *map);

bool map_has_tile(const Map *map, Tile tile);
bool map_has_handed_food(const Map *map);
// This counts every cell that is not a wall or a gap.
int map_floor_count(const Map *map);
// This returns whether the map starts in this topology, or has a trigger for it.
bool map_can_become(const Map *map, Topology topology);
bool map_is_always_a_plane(const Map *map);
// A band is a cylinder or a Möbius strip: a torus or Klein bottle that never folds, with a top row
// of gaps.
bool map_is_a_band(const Map *map);

// A sphere glues each edge to itself, which needs an even number of cells.
static inline bool map_fits(const Map *map, Topology topology) {
    return topology != TOPOLOGY_SPHERE || (map->width | map->height) % 2 == 0;
}

// This returns the cell at `offset` along one end of a portal.
Cell portal_end_cell(const Map *map, PortalEnd end, int offset);

static inline int map_cell_count(const Map *map) {
    return map->width * map->height;
}

static inline Cell map_cell(const Map *map, int x, int y) {
    return y * map->width + x;
}

static inline int map_x(const Map *map, Cell cell) {
    return cell % map->width;
}

static inline int map_y(const Map *map, Cell cell) {
    return cell / map->width;
}

static inline bool tile_is_solid(Tile tile) {
    return tile == TILE_WALL || tile == TILE_GLASS || tile == TILE_GAP;
}

static inline bool tile_is_trigger(Tile tile) {
    return tile >= TILE_FIRST_TRIGGER && tile < TILE_GOAL;
}

static inline bool tile_is_food(Tile tile) {
    return tile == TILE_FOOD || tile == TILE_LEFT_FOOD || tile == TILE_RIGHT_FOOD;
}

static inline bool tile_is_spawn(Tile tile) {
    return tile == TILE_SPAWN || tile == TILE_SPAWN_ON_TARGET;
}

static inline bool tile_is_target(Tile tile) {
    return tile == TILE_TARGET || tile == TILE_BOX_ON_TARGET || tile == TILE_SPAWN_ON_TARGET;
}

static inline bool tile_starts_with_box(Tile tile) {
    return tile == TILE_BOX || tile == TILE_BOX_ON_TARGET;
}

static inline Topology trigger_topology(Tile tile) {
    return (Topology)(tile - TILE_FIRST_TRIGGER);
}

static inline Side side_rotated(Side side, int quarters_clockwise) {
    return (Side)(((int)side + quarters_clockwise) & 3);
}

static inline Side side_opposite(Side side) {
    return side_rotated(side, 2);
}

// This returns which way a direction points once it has been carried out by one side and in by
// another.
static inline Side side_carried(Side side, Side left_by, Side entered_by, bool mirrored) {
    int quarters = (int)side - (int)left_by;
    return side_rotated(side_opposite(entered_by), mirrored ? -quarters : quarters);
}

static inline int side_dx(Side side) {
    return (side == SIDE_EAST) - (side == SIDE_WEST);
}

static inline int side_dy(Side side) {
    return (side == SIDE_SOUTH) - (side == SIDE_NORTH);
}

// This returns whether that side of the cell lies on the edge of the map.
static inline bool map_is_edge(const Map *map, Cell cell, Side side) {
    int x = map_x(map, cell) + side_dx(side);
    int y = map_y(map, cell) + side_dy(side);
    return x < 0 || y < 0 || x >= map->width || y >= map->height;
}
