#include "scene/things.h"

#include "base/alloc.h"

#include "scene/palette.h"

#include <stdlib.h>

static const float CRATE_CELLS_PER_SECOND = 10;

// The retro view has no colours, so each kind needs a size of its own too. Over a width of 1.3 it
// would stick out of its cell.
static const vec2s ITEM_SIZES[] = {[ITEM_FOOD] = {{1, 1}},
                                   [ITEM_LEFT_FRUIT] = {{0.95f, 2.1f}},
                                   [ITEM_RIGHT_FRUIT] = {{1.3f, 1.3f}}};
_Static_assert(COUNT_OF(ITEM_SIZES) == ITEM_KINDS, "each kind of item needs a width and a height");

static Thing *append(ThingList *list, Thing thing) {
    list->items = alloc_reserve(list->items, &list->capacity, list->count + 1, sizeof thing);
    list->items[list->count] = thing;
    return &list->items[list->count++];
}

static Thing in_cell(const Map *map, Cell cell, ThingKind kind, int which, vec3s colour) {
    return (Thing){.kind = kind,
                   .which = which,
                   .cell = cell,
                   .point = cell_centre(map, cell),
                   .reach = 1.5f,
                   .colour = colour};
}

static Thing at_point(vec2s point, ThingKind kind, int which, float reach, vec3s colour) {
    return (Thing){.kind = kind,
                   .which = which,
                   .cell = CELL_NONE,
                   .point = point,
                   .reach = reach,
                   .colour = colour};
}

void things_init(Things *things, const Match *match) {
    const Map *map = &match->world.space->map;
    size_t cells = (size_t)map_cell_count(map);
    *things =
        (Things){.first_in_cell = alloc_zeroed(cells, sizeof(int)),
                 .born = alloc_zeroed(cells, sizeof(float)),
                 .seen = alloc_zeroed(cells, sizeof(int)),
                 .crates = alloc_zeroed((size_t)match->quest.board.crate_count, sizeof(CratePose)),
                 .updates = 1};
    things_end_bursts(things);
    ThingList *fixed = &things->fixed;
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        Tile tile = map->tiles[cell];
        if (tile_is_trigger(tile)) {
            Topology to = trigger_topology(tile);
            append(fixed, in_cell(map, cell, THING_TRIGGER, (int)to, surface_colour(to)));
        } else if (tile == TILE_GOAL) {
            append(fixed, in_cell(map, cell, THING_GOAL, 0, named_colour(COLOUR_GOAL)));
        } else if (tile == TILE_CHECKPOINT) {
            append(fixed, in_cell(map, cell, THING_CHECKPOINT, 0, named_colour(COLOUR_CHECKPOINT)));
        } else if (tile == TILE_DOOR) {
            append(fixed, in_cell(map, cell, THING_DOOR, 0, named_colour(COLOUR_DOOR)));
        } else if (tile_is_target(tile)) {
            append(fixed, in_cell(map, cell, THING_TARGET, 0, named_colour(COLOUR_CRATE)));
        }
    }
}

void things_free(Things *things) {
    free(things->all.items);
    free(things->fixed.items);
    free(things->first_in_cell);
    free(things->born);
    free(things->seen);
    free(things->crates);
}

void things_add_burst(Things *things, vec2s point, vec3s colour, float reach) {
    things->bursts[things->next_burst] = at_point(point, THING_BURST, 0, reach, colour);
    things->next_burst = (things->next_burst + 1) % MOST_BURSTS;
}

void things_end_bursts(Things *things) {
    for (int i = 0; i < MOST_BURSTS; i++) {
        things->bursts[i].progress = 1;
    }
    // Bursts are listed last.
    while (things->all.count > 0 && things->all.items[things->all.count - 1].kind == THING_BURST) {
        things->all.count--;
    }
}

void things_note_crates(Things *things, const Board *board, bool sliding) {
    for (int i = 0; i < board->crate_count; i++) {
        if (things->crates[i].cell != board->crates[i].cell) {
            things->crates[i] =
                (CratePose){.cell = board->crates[i].cell, .slide = sliding ? 1 : 0};
        }
    }
}

// The thing goes under whatever the cell has so far.
static Thing *add_to_cell(Things *things, Thing thing) {
    thing.next = things->first_in_cell[thing.cell];
    things->first_in_cell[thing.cell] = things->all.count + 1;
    return append(&things->all, thing);
}

static void add_items(Things *things, const ThingsMoment *moment) {
    const World *world = &moment->match->world;
    things->updates++;
    bool follows = moment->followed != SNAKE_NONE && moment->poses[moment->followed].alive;
    for (int i = 0; i < world->food_count; i++) {
        Cell cell = world->food[i];
        if (things->seen[cell] != things->updates - 1) {
            things->born[cell] = (float)moment->clock;
        }
        things->seen[cell] = things->updates;
        ItemKind kind = world_item_kind(world, cell);
        Thing *item = add_to_cell(
            things, in_cell(&world->space->map, cell, THING_ITEM, (int)kind, item_colour(kind)));
        item->active =
            !follows || item_suits(kind, moment->poses[moment->followed].head_segment.mirrored);
        item->size = ITEM_SIZES[kind];
        if (!item->active) {
            item->size = scale2(item->size, 0.55f);
            item->colour = mix3(item->colour, named_colour(COLOUR_PAPER), 0.6f);
        }
        item->born = things->born[cell];
    }
}

static void add_crates(Things *things, const Match *match) {
    const Board *board = &match->quest.board;
    const Map *map = &match->world.space->map;
    for (int i = 0; i < board->crate_count; i++) {
        Cell cell = board->crates[i].cell;
        vec3s colour = tile_is_target(map->tiles[cell]) ? named_colour(COLOUR_GOAL)
                                                        : named_colour(COLOUR_CRATE);
        Thing *crate = add_to_cell(things, in_cell(map, cell, THING_CRATE, 0, colour));
        vec2s behind = side_vector((int)board->crates[i].entered_by);
        crate->point = add2(crate->point, scale2(behind, things->crates[i].slide));
    }
}

static bool trigger_works(const World *world, int topology) {
    bool ready = world->rules.carries_folds ? world->tick >= world->triggers_ready[topology]
                                            : fold_triggers_work_on(world->fold, world->tick);
    return ready && topology != (int)world->fold.to;
}

static void add_fixed(Things *things, const Match *match) {
    for (int i = 0; i < things->fixed.count; i++) {
        Thing *thing = add_to_cell(things, things->fixed.items[i]);
        if (thing->kind == THING_TRIGGER) {
            thing->active = trigger_works(&match->world, thing->which);
            thing->progress = things->triggers_ready[thing->which];
            thing->colour =
                mix3(thing->colour, named_colour(COLOUR_PAPER), 0.3f * (1 - thing->progress));
        } else if (thing->kind == THING_DOOR) {
            thing->active = board_doors_are_open(&match->quest.board);
            thing->progress = things->doors_open;
            thing->colour = mix3(thing->colour, named_colour(COLOUR_PAPER), 0.7f * thing->progress);
        } else if (thing->kind == THING_GOAL) {
            thing->active = match->world.food_count == 0;
            if (!thing->active) {
                thing->colour = named_colour(COLOUR_SHADOW);
            }
        } else if (thing->kind == THING_TARGET &&
                   board_has_crate(&match->quest.board, thing->cell)) {
            // A target takes the colour of the crate on it.
            thing->colour = things_next(things, thing)->colour;
        }
    }
}

static void add_slide_arrow(Things *things, const ThingsMoment *moment) {
    if (moment->slide_hint.strength > 0 && moment->followed != SNAKE_NONE) {
        vec2s corner =
            cell_centre(&moment->match->world.space->map, moment->slide_hint.corner.cell);
        append(&things->all, at_point(corner, THING_SLIDE_ARROW, moment->followed, 1.5f,
                                      moment->poses[moment->followed].colour));
    }
}

static void add_snakes_and_bursts(Things *things, const ThingsMoment *moment) {
    for (int id = 0; id < moment->match->world.snake_capacity; id++) {
        const SnakePose *pose = &moment->poses[id];
        if (snake_pose_is_visible(pose)) {
            append(&things->all, at_point(pose->head.point, THING_SNAKE, id, 0.8f, pose->colour));
        }
        if (pose->ghost_strength > 0) {
            append(&things->all, at_point(pose->ghost.point, THING_GHOST, id, 0.8f, pose->colour));
        }
    }
    for (int i = 0; i < MOST_BURSTS; i++) {
        if (things->bursts[i].progress < 1) {
            append(&things->all, things->bursts[i]);
        }
    }
}

static void animate(Things *things, const ThingsMoment *moment) {
    const Board *board = &moment->match->quest.board;
    float seconds = moment->seconds;
    for (int i = 0; i < board->crate_count; i++) {
        things->crates[i].slide =
            fmaxf(things->crates[i].slide - CRATE_CELLS_PER_SECOND * seconds, 0);
    }
    things->doors_open =
        glm_lerp(things->doors_open, board_doors_are_open(board), ease_share(9, seconds));
    for (int topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        bool works = trigger_works(&moment->match->world, topology);
        things->triggers_ready[topology] =
            glm_lerp(things->triggers_ready[topology], works, ease_share(6, seconds));
    }
    for (Thing *burst = things->bursts; burst < things->bursts + MOST_BURSTS; burst++) {
        float lifetime = 0.25f + 0.2f * burst->reach;
        burst->progress = fminf(burst->progress + seconds * moment->pace / lifetime, 1);
    }
}

void things_update(Things *things, const ThingsMoment *moment) {
    animate(things, moment);
    for (int i = 0; i < things->all.count; i++) {
        if (things->all.items[i].cell != CELL_NONE) {
            things->first_in_cell[things->all.items[i].cell] = 0;
        }
    }
    things->all.count = 0;
    add_items(things, moment);
    add_crates(things, moment->match);
    add_fixed(things, moment->match);
    add_slide_arrow(things, moment);
    add_snakes_and_bursts(things, moment);
}
