#include "scene/things.h"

#include "base/alloc.h"

#include "scene/palette.h"
#include "scene/scene.h"

#include <stdlib.h>

// The retro view has no colours, so each kind needs a size of its own too. Over a width of 1.3 it
// would stick out of its cell.
static const struct {
    unsigned colour;
    float width;
    float height;
} ITEM_LOOKS[] = {
    [ITEM_FOOD] = {0xFFC42E, 1, 1},
    [ITEM_LEFT_FRUIT] = {0xFF58E8, 0.95f, 2.1f},
    [ITEM_RIGHT_FRUIT] = {0x50FFD8, 1.3f, 1.3f},
};
_Static_assert(COUNT_OF(ITEM_LOOKS) == ITEM_KINDS, "each kind of item needs a row in ITEM_LOOKS");

vec3s item_colour(ItemKind kind) {
    return colour_from_screen(ITEM_LOOKS[kind].colour);
}

static Thing *append(ThingList *list, Thing thing) {
    list->items = alloc_reserve(list->items, &list->capacity, list->count + 1, sizeof thing);
    list->items[list->count] = thing;
    return &list->items[list->count++];
}

static Thing in_cell(const Map *map, Cell cell, ThingKind kind, int which, vec3s colour) {
    return (Thing){kind, which, cell, cell_centre(map, cell), 1.5f, colour};
}

void things_init(Things *things, const Map *map) {
    size_t cells = (size_t)map_cell_count(map);
    *things = (Things){.first_in_cell = alloc_zeroed(cells, sizeof(int)),
                       .born = alloc_zeroed(cells, sizeof(float)),
                       .seen = alloc_zeroed(cells, sizeof(int)),
                       .updates = 1};
    ThingList *fixed = &things->fixed;
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        Tile tile = map->tiles[cell];
        if (tile_is_trigger(tile)) {
            Topology to = trigger_topology(tile);
            append(fixed, in_cell(map, cell, THING_TRIGGER, (int)to, surface_colour(to)));
        } else if (tile == TILE_GOAL) {
            append(fixed, in_cell(map, cell, THING_GOAL, 0, goal_colour()));
        } else if (tile == TILE_CHECKPOINT) {
            append(fixed, in_cell(map, cell, THING_CHECKPOINT, 0, checkpoint_colour()));
        } else if (tile == TILE_DOOR) {
            append(fixed, in_cell(map, cell, THING_DOOR, 0, colour_from_screen(0xE04060)));
        } else if (tile_is_target(tile)) {
            append(fixed, in_cell(map, cell, THING_TARGET, 0, crate_colour()));
        }
    }
}

void things_free(Things *things) {
    free(things->all.items);
    free(things->fixed.items);
    free(things->first_in_cell);
    free(things->born);
    free(things->seen);
}

// It goes under whatever the cell has so far.
static Thing *add_to_cell(Things *things, Thing thing) {
    thing.next = things->first_in_cell[thing.cell];
    things->first_in_cell[thing.cell] = things->all.count + 1;
    return append(&things->all, thing);
}

static void add_items(Things *things, const Scene *scene) {
    const World *world = &scene->match->world;
    things->updates++;
    bool follows = scene->followed != SNAKE_NONE && scene->poses[scene->followed].alive;
    for (int i = 0; i < world->food_count; i++) {
        Cell cell = world->food[i];
        if (things->seen[cell] != things->updates - 1) {
            things->born[cell] = (float)scene->clock;
        }
        things->seen[cell] = things->updates;
        ItemKind kind = world_item_kind(world, cell);
        Thing *item = add_to_cell(
            things, in_cell(scene_map(scene), cell, THING_ITEM, (int)kind, item_colour(kind)));
        item->active =
            !follows || item_suits(kind, scene->poses[scene->followed].head_segment.mirrored);
        item->size =
            scale2(v2(ITEM_LOOKS[kind].width, ITEM_LOOKS[kind].height), item->active ? 1 : 0.55f);
        item->colour = scale3(item->colour, item->active ? 1 : 0.3f);
        item->born = things->born[cell];
    }
}

static void add_crates(Things *things, const Scene *scene) {
    const Board *board = &scene->match->quest.board;
    const Map *map = scene_map(scene);
    for (int i = 0; i < board->crate_count; i++) {
        Cell cell = board->crates[i].cell;
        vec3s colour = tile_is_target(map->tiles[cell]) ? goal_colour() : crate_colour();
        Thing *crate = add_to_cell(things, in_cell(map, cell, THING_CRATE, 0, colour));
        vec2s behind = side_vector((int)board->crates[i].entered_by);
        crate->point = add2(crate->point, scale2(behind, scene->crates[i].slide));
    }
}

static bool trigger_works(const World *world, int topology) {
    bool rested = world->rules.carries_folds ? world->tick >= world->triggers_ready[topology]
                                             : fold_triggers_work_on(world->fold, world->tick);
    return rested && topology != (int)world->fold.to;
}

static void add_fixed(Things *things, const Scene *scene) {
    for (int i = 0; i < things->fixed.count; i++) {
        Thing *thing = add_to_cell(things, things->fixed.items[i]);
        if (thing->kind == THING_TRIGGER) {
            thing->active = trigger_works(&scene->match->world, thing->which);
            thing->progress = things->triggers_awake[thing->which];
            thing->colour = mix3(v3(0.16f, 0.16f, 0.19f), thing->colour, thing->progress);
        } else if (thing->kind == THING_DOOR) {
            thing->active = board_doors_are_open(&scene->match->quest.board);
            thing->progress = scene->doors_open;
            thing->colour = mix3(thing->colour, scale3(goal_colour(), 0.3f), thing->progress);
        } else if (thing->kind == THING_TARGET && thing->next) {
            // It takes the colour of the crate on it.
            thing->colour = things_next(things, thing)->colour;
        }
    }
}

static void add_snakes_and_bursts(ThingList *list, const Scene *scene) {
    for (int id = 0; id < scene->match->world.snake_capacity; id++) {
        const SnakePose *pose = &scene->poses[id];
        if (snake_pose_is_visible(pose)) {
            append(list, (Thing){THING_SNAKE, id, CELL_NONE, pose->head.point, 0.8f, pose->colour});
        }
        if (pose->ghost_strength > 0) {
            append(list,
                   (Thing){THING_GHOST, id, CELL_NONE, pose->ghost.point, 0.8f, pose->colour});
        }
    }
    for (int i = 0; i < MOST_BURSTS; i++) {
        if (scene->bursts[i].progress < 1) {
            append(list, scene->bursts[i]);
        }
    }
}

void things_update(Things *things, const Scene *scene, float seconds) {
    for (int i = 0; i < things->all.count; i++) {
        if (things->all.items[i].cell != CELL_NONE) {
            things->first_in_cell[things->all.items[i].cell] = 0;
        }
    }
    things->all.count = 0;
    for (int topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        things->triggers_awake[topology] =
            glm_lerp(things->triggers_awake[topology],
                     trigger_works(&scene->match->world, topology), ease_share(6, seconds));
    }
    add_items(things, scene);
    add_crates(things, scene);
    add_fixed(things, scene);
    add_snakes_and_bursts(&things->all, scene);
}
