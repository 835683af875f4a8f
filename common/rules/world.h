// The world is the state that the rules act on, with the few operations that change it and keep its
// hash.
#pragma once

#include "rules/snake.h"
#include "space/cell_set.h"
#include "space/space.h"

typedef int64_t Tick;

enum {
    // This is at the normal speed.
    TICKS_PER_SECOND = 16,
    TICKS_PER_STEP = 2,
    FOLD_TICKS = 24,
    TRIGGER_REST_TICKS = 240,
    WORLD_MOST_SNAKES = 4096,
    SNAKE_NONE = -1,
};

// This is the latest fold. Before any, both topologies are the map's and `started` is long past.
typedef struct {
    Topology from;
    Topology to;
    Tick started;
} Fold;

typedef enum { DEATH_NONE, DEATH_WALL, DEATH_SELF, DEATH_BODY, DEATH_HEAD } Death;

// An item lies on a cell to be eaten. The numbers are part of the protocol and of replays, so only
// a new mode or option may put out a new kind. A mirrored snake is left-handed, and any other is
// right-handed.
typedef enum { ITEM_FOOD, ITEM_LEFT_FRUIT, ITEM_RIGHT_FRUIT, ITEM_KINDS } ItemKind;

// This is what the last tick did to one snake that stepped.
typedef struct {
    int snake;
    Side left_by;
    Segment head;
    bool ate;
    ItemKind eaten;
    Death death;
    // This is the other snake in a body or head collision, where there is just one, or else
    // SNAKE_NONE.
    int killer;
    bool painted;
    bool took_fold;
} Step;

// These are the segments that a snake lost to new links, which can be read until the next tick.
typedef struct {
    int snake;
    int first_number;
    int cells;
} Cut;

typedef struct {
    bool cuts;
    // A trigger is picked up, and not set off.
    bool carries_folds;
    bool keeps_tails;
} WorldRules;

typedef enum {
    CAPTURE_BY_LOOP,
    CAPTURE_BY_FOLD,
    // A loop closed and took nothing: its two sides are still joined, or are the same size.
    LOOP_NOT_SEPARATING,
    LOOP_BETWEEN_EQUALS
} CaptureKind;

typedef struct {
    CaptureKind kind;
    int snake;
    // This is how many changed hands.
    int cells;
} Capture;

typedef struct {
    int count;
    // This has every cell that it owns, and some that it has lost since.
    CellList cells;
} Holding;

typedef struct {
    Cell cell;
    int snake;
} Claim;

// This starts as {0}.
typedef struct {
    Claim *items;
    int count;
    int capacity;
} ClaimList;

// This is working space for one piece of a search. Cells that have been looked beyond come first.
typedef struct {
    CellList cells;
    int expanded;
} PieceSearch;

// This owns all that it points to.
typedef struct {
    // For each cell, this has the seat that owns it plus one, or 0.
    uint16_t *owners;
    // There is one for each seat.
    Holding *holdings;
    // These are what the last tick did. A snake has at most one for a fold, and one for its step.
    Capture *captures;
    int capture_count;

    // The rest is working space.
    ClaimList claims;
    CellSet seen;
    uint16_t *marks;
    PieceSearch searches[SIDE_COUNT];
} Land;

// At the end of a survival round, cells turn deadly, from the furthest towards a centre.
enum { ZONE_STAGES = 255 };
typedef struct {
    Cell centre;
    // This topology's links measure the distance.
    Topology topology;
    Tick started;
    int ticks;
    // For each cell, this has the stage at which it closes, from 1. It is NULL while nothing is
    // closing.
    uint8_t *stages;
} ShrinkingZone;

// This says what is on a cell, in one number so that a snake's view can read it quickly.
typedef uint16_t Contents;
enum {
    // These bits have the snake there plus one, or zero.
    CONTENTS_OCCUPANT = (1 << 13) - 1,
    CONTENTS_FOOD = 1 << 13,
    // The food's ItemKind starts at this bit.
    CONTENTS_KIND_SHIFT = 14,
};
_Static_assert((int)WORLD_MOST_SNAKES <= (int)CONTENTS_OCCUPANT && ITEM_KINDS <= 4,
               "the contents of a cell need more bits");

// This borrows `space`, and owns the rest.
typedef struct {
    const Space *space;
    // This is the last tick that was played.
    Tick tick;
    WorldRules rules;
    Fold fold;
    // This is the snake that started it, or SNAKE_NONE.
    int fold_maker;
    // While folds are carried, this has the first tick on which each topology's triggers give one.
    Tick triggers_ready[TOPOLOGY_COUNT];
    ShrinkingZone zone;
    // This is NULL unless it is territory.
    Land *land;
    // Nothing steps before this tick, which is even.
    Tick first_step;
    Snake *snakes;
    int snake_capacity;
    // For each seat, this has its team, from 1, or 0.
    uint8_t *teams;
    Contents *contents;
    // For each cell that has food, this has its place in `food` plus one.
    int32_t *food_places;
    Cell *food;
    int food_count;
    int food_capacity;
    int item_counts[ITEM_KINDS];
    Step *steps;
    int step_count;
    Cut *cuts;
    int cut_count;
    // This is the sum of the hashes of all segments, food and land.
    uint64_t board_hash;
} World;

// This starts with no snakes and no food.
void world_init(World *world, const Space *space, int snake_capacity);
void world_free(World *world);
// The new land has no owners. land.h has the rules by which it changes hands.
void world_add_land(World *world);

// This puts out the food that the map starts with.
void world_serve_map_food(World *world);
// The first does nothing if the cell has food, and the second if it has none.
void world_add_item(World *world, Cell cell, ItemKind kind);
void world_remove_food(World *world, Cell cell);

// This starts a snake on one free cell. It grows from there by world_push_head.
void world_place_snake(World *world, int id, Segment tail, int number, int doubled);
// This puts a new head on a free cell. The old head is left by `left_by`.
void world_push_head(World *world, int id, Side left_by, Segment head);
void world_drop_tail(World *world, int id);
// It keeps no doubled segments, unless only its head is left.
void world_cut_snake(World *world, int id, int cells_lost);
// This pushes a head and drops the tail at once, for a snake of any length. One that fills a single
// cell may turn right round.
void world_crawl(World *world, int id, Side left_by, Segment head);
// This takes the snake off the board. Its segments stay readable until it is placed again.
void world_remove_snake(World *world, int id);

// Whoever holds a fold to the same surface gets one back to the present surface instead.
void world_start_fold(World *world, Topology to, Tick tick, int maker);

// This works out the stages of a closing that is otherwise filled in.
void world_start_shrinking(World *world, ShrinkingZone zone);
void world_stop_shrinking(World *world);

// This takes time in the number of snakes, whatever their lengths.
uint64_t world_hash(const World *world);

static inline int world_occupant(const World *world, Cell cell) {
    return (world->contents[cell] & CONTENTS_OCCUPANT) - 1;
}

// This leaves the snakes and the hash as they are.
static inline void world_set_occupant(World *world, Cell cell, int id) {
    world->contents[cell] = (Contents)((world->contents[cell] & ~CONTENTS_OCCUPANT) | (id + 1));
}

static inline bool world_has_food(const World *world, Cell cell) {
    return world->contents[cell] & CONTENTS_FOOD;
}

static inline ItemKind world_item_kind(const World *world, Cell cell) {
    return (ItemKind)(world->contents[cell] >> CONTENTS_KIND_SHIFT);
}

static inline bool item_suits(ItemKind kind, bool mirrored) {
    return kind != (mirrored ? ITEM_RIGHT_FRUIT : ITEM_LEFT_FRUIT);
}

static inline bool world_feeds(const World *world, Cell cell, bool mirrored) {
    return world_has_food(world, cell) && item_suits(world_item_kind(world, cell), mirrored);
}

// A seat is its own ally.
static inline bool world_are_allies(const World *world, int first, int second) {
    return first == second || (world->teams[first] && world->teams[first] == world->teams[second]);
}

static inline bool world_has_held_folds(const World *world) {
    return world->rules.carries_folds || world->rules.keeps_tails;
}

static inline bool world_links_change_on(const World *world, Tick tick) {
    return tick == world->fold.started + FOLD_TICKS + 1;
}

static inline void world_add_food(World *world, Cell cell) {
    world_add_item(world, cell, ITEM_FOOD);
}

static inline bool world_cell_is_free(const World *world, Cell cell) {
    return !tile_is_solid(world->space->map.tiles[cell]) &&
           world_occupant(world, cell) == SNAKE_NONE;
}

static inline Fold fold_long_past(Topology topology) {
    return (Fold){.from = topology, .to = topology, .started = -TRIGGER_REST_TICKS};
}

// This returns the topology whose links are used on `tick`.
static inline Topology fold_topology_on(Fold fold, Tick tick) {
    return tick > fold.started + FOLD_TICKS ? fold.to : fold.from;
}

static inline bool fold_triggers_work_on(Fold fold, Tick tick) {
    return tick >= fold.started + TRIGGER_REST_TICKS;
}

static inline Link world_link_on(const World *world, Tick tick, Cell cell, Side side) {
    return space_link(world->space, fold_topology_on(world->fold, tick), cell, side);
}

static inline int zone_stage_on(const ShrinkingZone *zone, Tick tick) {
    if (!zone->stages || tick <= zone->started) {
        return 0;
    }
    Tick passed = tick - zone->started;
    if (passed >= zone->ticks) {
        return ZONE_STAGES;
    }
    return (int)(passed * ZONE_STAGES / (zone->ticks + 1));
}

static inline bool world_is_closed_on(const World *world, Tick tick, Cell cell) {
    return world->zone.stages && world->zone.stages[cell] <= zone_stage_on(&world->zone, tick);
}

static inline bool tick_is_ordinary_step(Tick tick) {
    return tick % TICKS_PER_STEP == 0;
}

static inline bool steps_on_tick(Tick tick, bool boosting, int length) {
    return tick_is_ordinary_step(tick) || (boosting && length > BOOST_LENGTH_FLOOR);
}

static inline bool world_steps_next(const World *world, int id) {
    const Snake *snake = &world->snakes[id];
    return snake->alive && world->tick + 1 >= world->first_step &&
           steps_on_tick(world->tick + 1, snake->boosting, snake_length(snake));
}

// This returns the head that a snake has after following an open link.
static inline Segment segment_through(Link link, bool mirrored) {
    return (Segment){.cell = link.cell,
                     .entered_by = link.entry,
                     .left_by = (uint8_t)side_opposite(link.entry),
                     .mirrored = mirrored != link.mirrored};
}
