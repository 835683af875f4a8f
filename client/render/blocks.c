#include "render/blocks.h"

#include "base/alloc.h"

#include <stddef.h>
#include <stdlib.h>

// The vertex at one of the box's eight corners, on the face that is square to `axis`.
static GLuint box_vertex(int corner, int axis) {
    return (GLuint)(corner * 3 + axis);
}

static GLuint *add_quad(GLuint *out, bool reversed, GLuint a, GLuint b, GLuint c, GLuint d) {
    return reversed ? mesh_quad(out, d, c, b, a) : mesh_quad(out, a, b, c, d);
}

// Six faces joined by bevels. Normals blend across the bevels, which makes them look round.
static Mesh make_box(Gpu *gpu) {
    MeshVertex vertices[24] = {0};
    GLuint indices[(6 + 12) * 6 + 8 * 3];
    GLuint *end = indices;
    for (int corner = 0; corner < 8; corner++) {
        vec3s signs = v3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
        bool odd = signs.x * signs.y * signs.z < 0;
        for (int axis = 0; axis < 3; axis++) {
            vertices[box_vertex(corner, axis)].position = signs;
            vertices[box_vertex(corner, axis)].normal.raw[axis] = signs.raw[axis];
            *end++ = box_vertex(corner, odd ? 2 - axis : axis);
        }
        for (int axis = 0; axis < 3; axis++) {
            int second = (axis + 1) % 3;
            int third = (axis + 2) % 3;
            int u = 1 << second;
            int v = 1 << third;
            if ((corner & (u | v)) == 0) {
                end = add_quad(end, odd, box_vertex(corner, axis), box_vertex(corner | u, axis),
                               box_vertex(corner | u | v, axis), box_vertex(corner | v, axis));
            }
            if ((corner & 1 << axis) == 0) {
                int far = corner | 1 << axis;
                end = add_quad(end, !odd, box_vertex(corner, second), box_vertex(corner, third),
                               box_vertex(far, third), box_vertex(far, second));
            }
        }
    }
    return mesh_make(gpu, vertices, COUNT_OF(vertices), indices, (int)(end - indices));
}

// Cells with a row of links can differ between topologies, and the others cannot.
static void add_rails(BlockList *list, const Space *space, Topology topology, bool with_rows) {
    for (Cell cell = 0; cell < map_cell_count(&space->map); cell++) {
        if ((space->row_of_cell[cell] != 0) == with_rows) {
            block_list_add_rails(list, space, topology, cell);
        }
    }
}

static void add_tiles(BlockList *list, const Map *map, Tile tile) {
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        if (map->tiles[cell] == tile) {
            block_list_add(list,
                           (tile == TILE_WALL ? block_of_wall : block_of_glass)(map, cell, 0.75f));
        }
    }
}

static BlockRange close_range(const BlockList *list, int *start) {
    BlockRange range = {*start, list->count - *start};
    *start = list->count;
    return range;
}

static int district_of(const Culling *culling, const Block *block) {
    return culling_district_at(culling, v2(block->centre.x, block->centre.z));
}

// A counting sort, since it has to find each district's range anyway.
static BlockRange *sort_into_districts(BlockList *list, const Culling *culling) {
    int districts = culling->columns * culling->rows;
    BlockRange *ranges = alloc_zeroed((size_t)districts, sizeof *ranges);
    for (int i = 0; i < list->count; i++) {
        ranges[district_of(culling, &list->items[i])].count++;
    }
    for (int i = 0, end = 0; i < districts; i++) {
        end += ranges[i].count;
        ranges[i].first = end;
    }
    Block *sorted = alloc_zeroed((size_t)list->capacity, sizeof *sorted);
    for (int i = list->count - 1; i >= 0; i--) {
        sorted[--ranges[district_of(culling, &list->items[i])].first] = list->items[i];
    }
    free(list->items);
    list->items = sorted;
    return ranges;
}

void blocks_init(Blocks *blocks, Gpu *gpu, const Space *space, const Culling *culling) {
    const Map *map = &space->map;
    BlockList list = {0};

    *blocks = (Blocks){.box = make_box(gpu)};
    add_tiles(&list, map, TILE_WALL);
    block_list_add_gates(&list, map, true);
    add_rails(&list, space, TOPOLOGY_PLANE, false);
    blocks->solid = sort_into_districts(&list, culling);
    int start = list.count;
    add_tiles(&list, map, TILE_GLASS);
    block_list_add_gates(&list, map, false);
    blocks->clear = close_range(&list, &start);
    for (int topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        add_rails(&list, space, topology, true);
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
    gpu_set_float(gpu, "u_opacity", clear ? 0.36f : 1);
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

void blocks_draw_solid(const Blocks *blocks, Gpu *gpu, Shape shape, const Culling *culling) {
    blocks_begin(gpu, false);
    for (int i = 0; i < culling->order_count; i++) {
        if (culling->districts[culling->order[i].index].near) {
            blocks_draw_range(blocks, blocks->instances, blocks->solid[culling->order[i].index]);
        }
    }
    draw_fences(blocks, gpu, shape.to, shape.blend);
    draw_fences(blocks, gpu, shape.from, 1 - shape.blend);
}

void blocks_draw_clear(const Blocks *blocks, Gpu *gpu) {
    blocks_begin(gpu, true);
    blocks_draw_range(blocks, blocks->instances, blocks->clear);
}
