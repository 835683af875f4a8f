#include "render/sightings.h"

#include "base/alloc.h"

#include <stdlib.h>

void sightings_free(Sightings *sightings) {
    free(sightings->blocks.items);
    free(sightings->glass);
    free(sightings->morsels);
    glDeleteBuffers(1, &sightings->block_buffer);
    glDeleteBuffers(1, &sightings->morsel_buffer);
}

static void add_glass(Sightings *sightings, const PanePass *pass, int sector, Cell cell) {
    const Map *map = pass->unfolding->map;
    const Pane *pane = &pass->unfolding->panes[pass->unfolding->sectors[sector].pane];
    vec4s place = vista_locate(pass->vista, pane, cell_centre(map, cell), 0);
    sightings->glass = alloc_reserve(sightings->glass, &sightings->glass_capacity,
                                     sightings->glass_count + 1, sizeof(GlassSighting));
    sightings->glass[sightings->glass_count++] =
        (GlassSighting){block_of_glass(map, cell, pass->vista->mount.wall_height), sector,
                        atan2f(length3(glms_vec3(place)), 20 * place.w)};
}

static bool borders_open_floor(const Scene *scene, Cell cell) {
    const Space *space = scene->match->world.space;
    bool open = false;
    for (int side = 0; side < SIDE_COUNT; side++) {
        open |= !space_blocks(space, space_link(space, scene->topology, cell, side));
    }
    return open;
}

static void add_cell(Sightings *sightings, const PanePass *pass, const Props *props, int sector,
                     Cell cell) {
    const World *world = &pass->scene->match->world;
    const Map *map = &world->space->map;
    const Pane *pane = &pass->unfolding->panes[pass->unfolding->sectors[sector].pane];
    float height = pass->vista->mount.wall_height;
    Tile tile = map->tiles[cell];
    int first = sightings->blocks.count;
    if (tile == TILE_WALL && !map->field[0]) {
        block_list_add(&sightings->blocks, block_of_wall(map, cell, height));
    } else if (tile == TILE_WALL && borders_open_floor(pass->scene, cell)) {
        block_list_add(&sightings->blocks, block_of_kerb(map, cell));
    }
    block_list_add_rails(&sightings->blocks, world->space, pass->scene->topology, cell);
    if (map->kind == MAP_QUEST) {
        block_list_add_pieces(&sightings->blocks, pass->scene, cell, height);
    }
    bool food = world_has_food(world, cell);
    if ((sightings->blocks.count == first && !food && tile != TILE_GLASS) ||
        !vista_frames(pass->vista, pane, cell_centre(map, cell), 0.7f)) {
        sightings->blocks.count = first;
    } else if (tile == TILE_GLASS) {
        add_glass(sightings, pass, sector, cell);
    } else if (food) {
        sightings->morsels = alloc_reserve(sightings->morsels, &sightings->morsel_capacity,
                                           sightings->morsel_count + 1, sizeof(Morsel));
        sightings->morsels[sightings->morsel_count++] =
            (Morsel){cell_centre(map, cell), props->food.born[cell]};
    }
}

static void add_sector(Sightings *sightings, const PanePass *pass, const Props *props, int index) {
    const Map *map = pass->unfolding->map;
    const Sector *sector = &pass->unfolding->sectors[index];
    for (int y = sector->box.top; y < sector->box.bottom; y++) {
        for (int x = sector->box.left; x < sector->box.right; x++) {
            if (sector_shows_cell(pass->unfolding, sector, map_cell(map, x, y))) {
                add_cell(sightings, pass, props, index, map_cell(map, x, y));
            }
        }
    }
    for (const Fixture *arch = map->fixtures; arch < map->fixtures + map->fixture_count; arch++) {
        for (int offset = 0; arch->kind == FIXTURE_ARCH && offset < arch->width; offset++) {
            Cell cell = portal_end_cell(map, arch->place, offset);
            if (sector_shows_cell(pass->unfolding, sector, cell)) {
                block_list_add(&sightings->blocks, block_of_arch(map, cell, arch->place.side,
                                                                 pass->vista->mount.wall_height));
            }
        }
    }
}

static int compare_furthest_first(const void *first, const void *second) {
    float difference =
        ((const GlassSighting *)second)->remoteness - ((const GlassSighting *)first)->remoteness;
    return (difference > 0) - (difference < 0);
}

void sightings_gather(Sightings *sightings, const PanePass *pass, const Props *props) {
    sightings->blocks.count = 0;
    sightings->glass_count = 0;
    sightings->morsel_count = 0;
    for (int i = 0; i < pass->unfolding->sector_count; i++) {
        add_sector(sightings, pass, props, i);
        sightings->block_starts[i + 1] = sightings->blocks.count;
        sightings->morsel_starts[i + 1] = sightings->morsel_count;
    }
    if (sightings->glass_count > 0) {
        qsort(sightings->glass, (size_t)sightings->glass_count, sizeof(GlassSighting),
              compare_furthest_first);
    }
    for (int i = 0; i < sightings->glass_count; i++) {
        block_list_add(&sightings->blocks, sightings->glass[i].block);
    }
    gpu_fill_buffer(pass->gpu, GL_ARRAY_BUFFER, &sightings->block_buffer, sightings->blocks.items,
                    sightings->blocks.count * sizeof(Block));
    gpu_fill_buffer(pass->gpu, GL_ARRAY_BUFFER, &sightings->morsel_buffer, sightings->morsels,
                    sightings->morsel_count * sizeof(Morsel));
}

// Enters the sector if it has any. Returns how many.
static int enter_with(const PanePass *pass, const int *starts, int sector) {
    int count = starts[sector + 1] - starts[sector];
    if (count > 0) {
        pane_pass_enter_sector(pass, &pass->unfolding->sectors[sector]);
    }
    return count;
}

void sightings_draw_solid(const Sightings *sightings, const PanePass *pass, const Props *props) {
    blocks_begin(pass->gpu, false);
    for (int i = 0; i < pass->unfolding->sector_count; i++) {
        blocks_draw_range(
            &props->blocks, sightings->block_buffer,
            (BlockRange){sightings->block_starts[i], enter_with(pass, sightings->block_starts, i)});
    }
    food_begin(pass->gpu);
    for (int i = 0; i < pass->unfolding->sector_count; i++) {
        int count = enter_with(pass, sightings->morsel_starts, i);
        if (count > 0) {
            food_draw_range(&props->food, sightings->morsel_buffer, sightings->morsel_starts[i],
                            count);
        }
    }
}

void sightings_draw_glass(const Sightings *sightings, const PanePass *pass, const Props *props) {
    int base = sightings->blocks.count - sightings->glass_count;
    blocks_begin(pass->gpu, true);
    for (int first = 0, end = 0; first < sightings->glass_count; first = end) {
        int sector = sightings->glass[first].sector;
        while (end < sightings->glass_count && sightings->glass[end].sector == sector) {
            end++;
        }
        pane_pass_enter_sector(pass, &pass->unfolding->sectors[sector]);
        blocks_draw_range(&props->blocks, sightings->block_buffer,
                          (BlockRange){base + first, end - first});
    }
}
