#include "render/blocks.h"

#include "base/alloc.h"
#include "scene/palette.h"

#include <stddef.h>
#include <stdlib.h>

typedef struct {
    vec2s centre;
    vec3s half_size;
    vec3s colour;
    float shine;
} Block;

typedef struct {
    Block *items;
    int count;
    int capacity;
} BlockList;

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

static void add_block(BlockList *list, Block block) {
    list->items = alloc_reserve(list->items, &list->capacity, list->count + 1, sizeof block);
    list->items[list->count++] = block;
}

// The block is laid along one side of the cell, just inside it: x is half its length, z half its
// thickness. `shift` moves it east or south along the side.
static void add_on_side(BlockList *list, const Map *map, Cell cell, Side side, float shift,
                        Block block) {
    vec2s out = side_vector((int)side);
    vec3s size = block.half_size;
    block.centre = glms_vec2_add(cell_centre(map, cell), glms_vec2_scale(out, 0.5f - size.z));
    block.centre.raw[side_dx(side) ? 1 : 0] += shift;
    block.half_size = side_dx(side) ? v3(size.z, size.y, size.x) : size;
    add_block(list, block);
}

static void add_tiles(BlockList *list, const Map *map, Tile tile, Block block) {
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        if (map->tiles[cell] == tile) {
            block.centre = cell_centre(map, cell);
            add_block(list, block);
        }
    }
}

static void add_portals(BlockList *list, const Map *map, bool posts) {
    for (int i = 0; i < map->portal_count; i++) {
        const Portal *portal = &map->portals[i];
        for (const PortalEnd *end = portal->ends; end < portal->ends + 2; end++) {
            Block post = {.half_size = v3(0.11f, 1.15f, 0.11f), portal_colour(i), 1.2f};
            Block curtain = {.half_size = v3(0.5f, 0.9f, 0.025f), portal_colour(i), 1};
            for (int offset = 0; !posts && offset < portal->width; offset++) {
                add_on_side(list, map, portal_end_cell(map, *end, offset), end->side, 0, curtain);
            }
            if (posts) {
                add_on_side(list, map, portal_end_cell(map, *end, 0), end->side, -0.4f, post);
                add_on_side(list, map, portal_end_cell(map, *end, portal->width - 1), end->side,
                            0.4f, post);
            }
        }
    }
}

// Cells with a row of links can differ between topologies, and the others cannot.
static void add_rails(BlockList *list, const Space *space, Topology topology, bool with_rows) {
    const Map *map = &space->map;
    bool deadly = map->edges == EDGES_DEADLY;
    vec3s colour = colour_from_screen(deadly ? 0xFF4038 : 0xC8D4F0);
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        if ((space->row_of_cell[cell] != 0) != with_rows || tile_is_solid(map->tiles[cell])) {
            continue;
        }
        for (int side = 0; side < SIDE_COUNT; side++) {
            Link link = space_link(space, topology, cell, side);
            if (link.cell == CELL_NONE || (!link.portal && map->tiles[link.cell] == TILE_GAP)) {
                float height = link.cell == CELL_NONE ? 0.3f : 0.14f;
                add_on_side(
                    list, map, cell, side, 0,
                    (Block){.half_size = v3(0.5f, height, 0.05f), colour, deadly ? 0.9f : 0.2f});
            }
        }
    }
}

static BlockRange close_range(const BlockList *list, int *start) {
    BlockRange range = {*start, list->count - *start};
    *start = list->count;
    return range;
}

void blocks_init(Blocks *blocks, Gpu *gpu, const Space *space) {
    const Map *map = &space->map;
    BlockList list = {0};
    int start = 0;
    *blocks = (Blocks){.box = make_box(gpu)};
    add_tiles(&list, map, TILE_WALL,
              (Block){.half_size = v3(0.49f, 0.75f, 0.49f), colour_from_screen(0xECE6E0), 0});
    add_portals(&list, map, true);
    add_rails(&list, space, TOPOLOGY_PLANE, false);
    blocks->solid = close_range(&list, &start);
    add_tiles(&list, map, TILE_GLASS,
              (Block){.half_size = v3(0.49f, 0.75f, 0.49f), colour_from_screen(0xA8E8FF), 0.3f});
    add_portals(&list, map, false);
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
    mesh_free(&blocks->box);
    glDeleteBuffers(1, &blocks->instances);
}

static void draw_range(const Blocks *blocks, Gpu *gpu, BlockRange range, float grown) {
    if (range.count == 0 || grown < 0.02f) {
        return;
    }
    size_t base = range.first * sizeof(Block);
    glBindVertexArray(blocks->box.array);
    glBindBuffer(GL_ARRAY_BUFFER, blocks->instances);
    gpu_float_attribute(2, 2, sizeof(Block), base + offsetof(Block, centre), 1);
    gpu_float_attribute(3, 3, sizeof(Block), base + offsetof(Block, half_size), 1);
    gpu_float_attribute(4, 4, sizeof(Block), base + offsetof(Block, colour), 1);
    gpu_set_float(gpu, "u_grown", grown);
    mesh_draw(&blocks->box, range.count);
}

void blocks_draw_solid(const Blocks *blocks, Gpu *gpu, Shape shape) {
    gpu_use(gpu, PROGRAM_BLOCK);
    gpu_set_float(gpu, "u_opacity", 1);
    draw_range(blocks, gpu, blocks->solid, 1);
    draw_range(blocks, gpu, blocks->fences[shape.to], shape.blend);
    draw_range(blocks, gpu, blocks->fences[shape.from], 1 - shape.blend);
}

void blocks_draw_clear(const Blocks *blocks, Gpu *gpu) {
    gpu_use(gpu, PROGRAM_BLOCK);
    gpu_set_float(gpu, "u_opacity", 0.36f);
    draw_range(blocks, gpu, blocks->clear, 1);
}
