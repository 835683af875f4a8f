#include "inside/visible_items.h"

#include "base/alloc.h"

#include <stdlib.h>

void visible_items_free(VisibleItems *items) {
    free(items->blocks.items);
    free(items->glass);
    free(items->instances);
    glDeleteBuffers(1, &items->block_buffer);
    glDeleteBuffers(1, &items->food_instance_buffer);
}

static void add_glass(VisibleItems *items, const PanePass *pass, int sector, Cell cell) {
    const Map *map = pass->unfolding->map;
    const Pane *pane = &pass->unfolding->panes[pass->unfolding->sectors[sector].pane];
    vec4s place = inside_frame_locate(pass->inside_frame, pane, cell_centre(map, cell), 0);
    items->glass = alloc_reserve(items->glass, &items->glass_capacity, items->glass_count + 1,
                                 sizeof(GlassItem));
    items->glass[items->glass_count++] =
        (GlassItem){.block = block_of_glass(map, cell, pass->inside_frame->mount.wall_height),
                    .sector = sector,
                    .remoteness = atan2f(length3(glms_vec3(place)), 20 * place.w)};
}

static bool borders_open_floor(const Scene *scene, Cell cell) {
    const Space *space = scene->match->world.space;
    for (int side = 0; side < SIDE_COUNT; side++) {
        if (!space_blocks(space, space_link(space, scene->topology, cell, side))) {
            return true;
        }
    }
    return false;
}

static void add_cell(VisibleItems *items, const PanePass *pass, int sector, Cell cell) {
    const Space *space = pass->scene->match->world.space;
    const Things *things = &pass->scene->things;
    const Map *map = &space->map;
    const Pane *pane = &pass->unfolding->panes[pass->unfolding->sectors[sector].pane];
    float height = pass->inside_frame->mount.wall_height;
    Tile tile = map->tiles[cell];
    int first = items->blocks.count;
    if (tile == TILE_WALL && !map->field[0]) {
        block_list_add(&items->blocks, block_of_wall(map, cell, height));
    } else if (tile == TILE_WALL && borders_open_floor(pass->scene, cell)) {
        block_list_add(&items->blocks, block_of_rock_foot(map, cell));
    }
    block_list_add_kerbs(&items->blocks, space, pass->scene->topology, cell);
    const Thing *food = NULL;
    for (const Thing *thing = things_first_in(things, cell); thing;
         thing = things_next(things, thing)) {
        block_list_add_thing(&items->blocks, map, thing, height);
        if (thing->kind == THING_ITEM) {
            food = thing;
        }
    }
    if ((items->blocks.count == first && !food && tile != TILE_GLASS) ||
        !inside_frame_shows(pass->inside_frame, pane, cell_centre(map, cell), 0.7f)) {
        items->blocks.count = first;
    } else if (tile == TILE_GLASS) {
        add_glass(items, pass, sector, cell);
    } else if (food) {
        items->instances = alloc_reserve(items->instances, &items->food_instance_capacity,
                                         items->food_instance_count + 1, sizeof(FoodInstance));
        items->instances[items->food_instance_count++] = food_instance(food);
    }
}

static void add_sector(VisibleItems *items, const PanePass *pass, int index) {
    const Map *map = pass->unfolding->map;
    const Sector *sector = &pass->unfolding->sectors[index];
    for (int y = sector->box.top; y < sector->box.bottom; y++) {
        for (int x = sector->box.left; x < sector->box.right; x++) {
            if (sector_shows_cell(pass->unfolding, sector, map_cell(map, x, y))) {
                add_cell(items, pass, index, map_cell(map, x, y));
            }
        }
    }
    for (const Fixture *arch = map->fixtures; arch < map->fixtures + map->fixture_count; arch++) {
        if (arch->kind != FIXTURE_ARCH) {
            continue;
        }
        for (int offset = 0; offset < arch->width; offset++) {
            Cell cell = portal_end_cell(map, arch->place, offset);
            if (sector_shows_cell(pass->unfolding, sector, cell)) {
                block_list_add(&items->blocks,
                               block_of_arch(map, cell, arch->place.side,
                                             pass->inside_frame->mount.wall_height));
            }
        }
    }
}

static int compare_furthest_first(const void *first, const void *second) {
    float difference =
        ((const GlassItem *)second)->remoteness - ((const GlassItem *)first)->remoteness;
    return (difference > 0) - (difference < 0);
}

void visible_items_gather(VisibleItems *items, const PanePass *pass) {
    items->blocks.count = 0;
    items->glass_count = 0;
    items->food_instance_count = 0;
    for (int i = 0; i < pass->unfolding->sector_count; i++) {
        add_sector(items, pass, i);
        items->block_starts[i + 1] = items->blocks.count;
        items->food_instance_starts[i + 1] = items->food_instance_count;
    }
    if (items->glass_count > 0) {
        qsort(items->glass, (size_t)items->glass_count, sizeof(GlassItem), compare_furthest_first);
    }
    for (int i = 0; i < items->glass_count; i++) {
        block_list_add(&items->blocks, items->glass[i].block);
    }
    gpu_fill_buffer(pass->gpu, GL_ARRAY_BUFFER, &items->block_buffer, items->blocks.items,
                    items->blocks.count * sizeof(Block));
    gpu_fill_buffer(pass->gpu, GL_ARRAY_BUFFER, &items->food_instance_buffer, items->instances,
                    items->food_instance_count * sizeof(FoodInstance));
}

void visible_items_draw_solid(const VisibleItems *items, const PanePass *pass,
                              const SceneResources *resources) {
    const Unfolding *unfolding = pass->unfolding;
    blocks_begin(pass->gpu, false);
    for (int i = 0; i < unfolding->sector_count; i++) {
        int first = items->block_starts[i];
        int count = items->block_starts[i + 1] - first;
        if (count > 0) {
            pane_pass_enter_sector(pass, &unfolding->sectors[i]);
            blocks_draw_range(&resources->blocks, items->block_buffer,
                              (BlockRange){.first = first, .count = count});
        }
    }
    gpu_use(pass->gpu, PROGRAM_FOOD);
    for (int i = 0; i < unfolding->sector_count; i++) {
        int first = items->food_instance_starts[i];
        int count = items->food_instance_starts[i + 1] - first;
        if (count > 0) {
            pane_pass_enter_sector(pass, &unfolding->sectors[i]);
            food_draw_range(&resources->food, items->food_instance_buffer, first, count);
        }
    }
}

void visible_items_draw_glass(const VisibleItems *items, const PanePass *pass,
                              const SceneResources *resources) {
    int base = items->blocks.count - items->glass_count;
    blocks_begin(pass->gpu, true);
    int end = 0;
    while (end < items->glass_count) {
        int first = end;
        int sector = items->glass[first].sector;
        while (end < items->glass_count && items->glass[end].sector == sector) {
            end++;
        }
        pane_pass_enter_sector(pass, &pass->unfolding->sectors[sector]);
        blocks_draw_range(&resources->blocks, items->block_buffer,
                          (BlockRange){.first = base + first, .count = end - first});
    }
}
