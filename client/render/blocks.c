#include "render/blocks.h"

#include "base/alloc.h"
#include "render/box_mesh.h"
#include "scene/palette.h"

#include <stddef.h>
#include <stdlib.h>

// On a surface, walls are hardly taller than a snake's head, so that they hide little.
static const float WALL_HEIGHT = 0.74f;
static const float SPIKE_HEIGHT = 0.9f;
// A wall that is any taller blocks the view from a snake's eyes, so it has to fill its cell.
static const float TALLEST_LOW_WALL = 0.8f;

void block_list_add(BlockList *list, Block block) {
    list->items = alloc_reserve(list->items, &list->capacity, list->count + 1, sizeof block);
    list->items[list->count++] = block;
}

static Block in_cell(const Map *map, Cell cell, float height, Block block) {
    vec2s centre = cell_centre(map, cell);
    block.centre = v3(centre.x, 0, centre.y);
    block.half_size = v3(0.5f, height, 0.5f);
    return block;
}

static Block deadly_block(int kind) {
    return (Block){.colour = named_colour(COLOUR_DANGER), .kind = (float)kind};
}

static Block stone_in(const Map *map, Cell cell, float height) {
    return in_cell(map, cell, height,
                   edges_look_deadly(map)
                       ? deadly_block(BLOCK_STRIPED)
                       : (Block){.colour = named_colour(COLOUR_STONE), .kind = BLOCK_STONE});
}

Block block_of_wall(const Map *map, Cell cell, float height) {
    if (height > TALLEST_LOW_WALL) {
        return stone_in(map, cell, height);
    }
    if (edges_look_deadly(map)) {
        return in_cell(map, cell, SPIKE_HEIGHT, deadly_block(BLOCK_SPIKE));
    }
    return in_cell(map, cell, height,
                   (Block){.colour = named_colour(COLOUR_WALL), .kind = BLOCK_ROUNDED});
}

Block block_of_glass(const Map *map, Cell cell, float height) {
    if (edges_look_deadly(map)) {
        return block_of_wall(map, cell, height);
    }
    return in_cell(map, cell, height,
                   (Block){.colour = named_colour(COLOUR_GLASS),
                           .kind = height > TALLEST_LOW_WALL ? BLOCK_PADDED : BLOCK_ROUNDED});
}

Block block_of_rock_foot(const Map *map, Cell cell) {
    return stone_in(map, cell, 0.3f);
}

// The block is laid along one side of the cell, just inside it: x is half its length, z half its
// thickness. `shift` moves it east or south along the side.
static Block on_side(const Map *map, Cell cell, Side side, float shift, Block block) {
    vec3s size = block.half_size;
    vec2s centre = add2(cell_centre(map, cell), scale2(side_vector((int)side), 0.5f - size.z));
    centre.raw[side_dx(side) ? 1 : 0] += shift;
    block.centre = v3(centre.x, block.centre.y, centre.y);
    if (side_dx(side)) {
        block.half_size = v3(size.z, size.y, size.x);
    }
    return block;
}

// This is the same, but most of the block lies outside the cell, to leave room for a snake.
static Block beyond_side(const Map *map, Cell cell, Side side, float shift, Block block) {
    vec2s out = scale2(side_vector((int)side), 2 * block.half_size.z - 0.1f);
    block = on_side(map, cell, side, shift, block);
    block.centre = add3(block.centre, v3(out.x, 0, out.y));
    return block;
}

Block block_of_arch(const Map *map, Cell cell, Side side, float wall_height) {
    // Over low walls the beam is slim, and clears the snakes.
    float half = fminf(0.12f * wall_height, 0.35f);
    Block beam = {
        .centre = v3(0, fmaxf(wall_height - half, 0.85f), 0),
        .half_size = v3(0.5f, half, half),
        .colour = named_colour(COLOUR_WALL),
    };
    return on_side(map, cell, side, 0, beam);
}

// In the surface view each end of a portal has two posts, and a curtain of light between them
// that spills on to the floor.
static void add_portal_posts(BlockList *list, const Map *map) {
    for (int i = 0; i < map->portal_count; i++) {
        const Portal *portal = &map->portals[i];
        Block post = {.half_size = v3(0.16f, 1.15f, 0.16f),
                      .colour = glms_vec3_sqrt(portal_colour(i)),
                      .kind = BLOCK_GLOWING};
        for (const PortalEnd *end = portal->ends; end < portal->ends + 2; end++) {
            Cell first = portal_end_cell(map, *end, 0);
            Cell last = portal_end_cell(map, *end, portal->width - 1);
            block_list_add(list, on_side(map, first, end->side, -0.4f, post));
            block_list_add(list, on_side(map, last, end->side, 0.4f, post));
        }
    }
}

static void add_portal_curtains(BlockList *list, const Map *map) {
    for (int i = 0; i < map->portal_count; i++) {
        const Portal *portal = &map->portals[i];
        Block curtain = {
            .half_size = v3(0.5f, 0.9f, 0.06f), .colour = portal_colour(i), .kind = BLOCK_GLOWING};
        Block spill = curtain;
        spill.half_size = v3(0.5f, 0.02f, 0.4f);
        for (const PortalEnd *end = portal->ends; end < portal->ends + 2; end++) {
            for (int offset = 0; offset < portal->width; offset++) {
                Cell cell = portal_end_cell(map, *end, offset);
                block_list_add(list, on_side(map, cell, end->side, 0, spill));
                block_list_add(list, on_side(map, cell, end->side, 0, curtain));
            }
        }
    }
}

static void add_spikes(BlockList *list, const Map *map, Cell cell, Side side) {
    Block spike = deadly_block(BLOCK_SPIKE);
    spike.half_size = v3(0.25f, 0.6f, 0.25f);
    block_list_add(list, beyond_side(map, cell, side, -0.25f, spike));
    block_list_add(list, beyond_side(map, cell, side, 0.25f, spike));
}

static void add_pebbles(BlockList *list, const Map *map, Cell cell, Side side) {
    for (int i = 0; i < 2; i++) {
        // 55 / 89 is near the golden ratio, which keeps neighbours unlike in size and colour.
        int number = 2 * (cell * SIDE_COUNT + (int)side) + i;
        float variation = (float)(number % 89 * 55 % 89) / 89;
        float radius = 0.24f + 0.06f * variation;
        Block pebble = {.half_size = v3(radius, radius + 0.02f, radius - 0.05f),
                        .colour = mix3(named_colour(COLOUR_WALL), named_colour(COLOUR_PEBBLE),
                                       fmodf(5 * variation, 1)),
                        .kind = BLOCK_PEBBLE};
        block_list_add(list, beyond_side(map, cell, side, 0.5f * (float)i - 0.25f, pebble));
    }
}

static void add_rail(BlockList *list, const Map *map, Cell cell, Side side) {
    // The pads overlap, so that they run on without a notch.
    Block pad = {.half_size = v3(0.61f, 0.36f, 0.2f),
                 .colour = named_colour(COLOUR_WALL),
                 .kind = BLOCK_PADDED};
    block_list_add(list, beyond_side(map, cell, side, 0, pad));
}

void block_list_add_kerbs(BlockList *list, const Space *space, Topology topology, Cell cell) {
    const Map *map = &space->map;
    bool is_floor = !tile_is_solid(map->tiles[cell]);
    // Without a kerb, a pond at a closed edge would hang in the sky.
    bool is_pond = map->tiles[cell] == TILE_GAP && !edges_look_deadly(map) && !map_is_a_band(map);
    if (!is_floor && !is_pond) {
        return;
    }
    for (int side = 0; side < SIDE_COUNT; side++) {
        Link link = space_link(space, topology, cell, side);
        bool meets_gap = is_floor && link.cell != CELL_NONE && map->tiles[link.cell] == TILE_GAP;
        if (link.cell != CELL_NONE && !meets_gap) {
            continue;
        }
        if (edges_look_deadly(map)) {
            add_spikes(list, map, cell, side);
        } else if (meets_gap && !map_is_a_band(map)) {
            add_pebbles(list, map, cell, side);
        } else {
            add_rail(list, map, cell, side);
        }
    }
}

void block_list_add_thing(BlockList *list, const Map *map, const Thing *thing, float wall_height) {
    Block block = {.centre = v3(thing->point.x, 0, thing->point.y), .colour = thing->colour};
    if (thing->kind == THING_TARGET) {
        block.half_size = v3(0.5f, 0.07f, 0.06f);
        for (int side = 0; side < SIDE_COUNT; side++) {
            block_list_add(list, on_side(map, thing->cell, side, 0, block));
        }
    } else if (thing->kind == THING_DOOR) {
        block.half_size = v3(0.5f, glm_lerp(0.9f * wall_height, 0.03f, thing->progress), 0.5f);
        block_list_add(list, block);
    } else if (thing->kind == THING_CRATE) {
        block.half_size = v3(0.39f, 0.66f, 0.39f);
        block_list_add(list, block);
    }
}

// Cells with a row of links can differ between topologies, and the others cannot.
static void add_kerbs(BlockList *list, const Space *space, Topology topology, bool with_rows) {
    for (Cell cell = 0; cell < map_cell_count(&space->map); cell++) {
        if ((space->row_of_cell[cell] != 0) == with_rows) {
            block_list_add_kerbs(list, space, topology, cell);
        }
    }
}

static void add_tiles(BlockList *list, const Map *map, Tile tile,
                      Block (*block_of)(const Map *map, Cell cell, float height)) {
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        if (map->tiles[cell] == tile) {
            block_list_add(list, block_of(map, cell, WALL_HEIGHT));
        }
    }
}

static BlockRange close_range(const BlockList *list, int *start) {
    BlockRange range = {.first = *start, .count = list->count - *start};
    *start = list->count;
    return range;
}

static int district_of(const Culling *culling, const Block *block) {
    return culling_district_at(culling, v2(block->centre.x, block->centre.z));
}

// This is a counting sort, since it has to find each district's range anyway.
static BlockRange *sort_into_districts(BlockList *list, const Culling *culling) {
    int districts = culling->columns * culling->rows;
    BlockRange *ranges = alloc_zeroed((size_t)districts, sizeof *ranges);
    for (int i = 0; i < list->count; i++) {
        ranges[district_of(culling, &list->items[i])].count++;
    }
    int end = 0;
    for (int i = 0; i < districts; i++) {
        end += ranges[i].count;
        ranges[i].first = end;
    }
    Block *sorted = alloc_zeroed((size_t)list->capacity, sizeof *sorted);
    for (int i = list->count - 1; i >= 0; i--) {
        BlockRange *range = &ranges[district_of(culling, &list->items[i])];
        range->first--;
        sorted[range->first] = list->items[i];
    }
    free(list->items);
    list->items = sorted;
    return ranges;
}

void blocks_init(Blocks *blocks, Gpu *gpu, const Space *space, const Culling *culling,
                 const Quality *quality) {
    const Map *map = &space->map;
    BlockList list = {0};

    *blocks = (Blocks){.box = mesh_box(gpu, quality->box_steps)};
    gpu_expect_array_to_change(gpu);
    add_tiles(&list, map, TILE_WALL, block_of_wall);
    add_portal_posts(&list, map);
    add_kerbs(&list, space, TOPOLOGY_PLANE, false);
    blocks->solid = sort_into_districts(&list, culling);
    int start = list.count;
    add_tiles(&list, map, TILE_GLASS, block_of_glass);
    add_portal_curtains(&list, map);
    blocks->clear = close_range(&list, &start);
    for (int topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        add_kerbs(&list, space, topology, true);
        blocks->fences[topology] = close_range(&list, &start);
    }
    gpu_fill_buffer(gpu, GL_ARRAY_BUFFER, &blocks->instances, list.items,
                    list.count * sizeof(Block));
    free(list.items);
}

void blocks_free(Blocks *blocks) {
    free(blocks->solid);
    mesh_free(&blocks->box);
    glDeleteBuffers(1, &blocks->instances);
}

void blocks_begin(Gpu *gpu, bool clear) {
    gpu_use(gpu, PROGRAM_BLOCK);
    gpu_set_float(gpu, "u_opacity", clear ? 0.5f : 1);
    gpu_set_float(gpu, "u_grown", 1);
}

void blocks_draw_range(const Blocks *blocks, GLuint buffer, BlockRange range) {
    if (range.count == 0) {
        return;
    }
    size_t base = range.first * sizeof(Block);
    glBindVertexArray(blocks->box.array);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    gpu_float_attribute(2, 3, sizeof(Block), base + offsetof(Block, centre), 1);
    gpu_float_attribute(3, 3, sizeof(Block), base + offsetof(Block, half_size), 1);
    gpu_float_attribute(4, 4, sizeof(Block), base + offsetof(Block, colour), 1);
    mesh_draw(&blocks->box, range.count);
}

static void draw_fences(const Blocks *blocks, Gpu *gpu, int topology, float grown) {
    if (grown >= 0.02f) {
        gpu_set_float(gpu, "u_grown", grown);
        blocks_draw_range(blocks, blocks->instances, blocks->fences[topology]);
    }
}

void blocks_draw_solid(const Blocks *blocks, Gpu *gpu, const Folding *folding,
                       const Culling *culling) {
    blocks_begin(gpu, false);
    // Walls lie down as the sheet opens, like those of a pop-up book.
    gpu_set_float(gpu, "u_grown", glm_lerp(0.25f, 1, folding->shape.curl));
    for (int i = 0; i < culling->order_count; i++) {
        if (culling->districts[culling->order[i].index].near) {
            blocks_draw_range(blocks, blocks->instances, blocks->solid[culling->order[i].index]);
        }
    }
    draw_fences(blocks, gpu, folding->to.surface, folding->progress);
    draw_fences(blocks, gpu, folding->from.surface, 1 - folding->progress);
}

void blocks_draw_clear(const Blocks *blocks, Gpu *gpu) {
    blocks_begin(gpu, true);
    blocks_draw_range(blocks, blocks->instances, blocks->clear);
}
