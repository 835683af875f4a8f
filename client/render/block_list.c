#include "render/block_list.h"

#include "base/alloc.h"
#include "scene/palette.h"

static const unsigned STONE = 0xECE6E0;

void block_list_add(BlockList *list, Block block) {
    list->items = alloc_reserve(list->items, &list->capacity, list->count + 1, sizeof block);
    list->items[list->count++] = block;
}

static Block in_cell(const Map *map, Cell cell, float height, unsigned colour, float shine) {
    vec2s centre = cell_centre(map, cell);
    return (Block){v3(centre.x, 0, centre.y), v3(0.5f, height, 0.5f), colour_from_screen(colour),
                   shine};
}

Block block_of_wall(const Map *map, Cell cell, float height) {
    return in_cell(map, cell, height, STONE, 0);
}

Block block_of_glass(const Map *map, Cell cell, float height) {
    return in_cell(map, cell, height, 0xA8E8FF, 0.3f);
}

Block block_of_kerb(const Map *map, Cell cell) {
    return in_cell(map, cell, 0.3f, 0xD8A078, 0);
}

// The block is laid along one side of the cell, just inside it: x is half its length, z half its
// thickness. `shift` moves it east or south along the side.
static Block on_side(const Map *map, Cell cell, Side side, float shift, Block block) {
    vec3s size = block.half_size;
    vec2s centre = add2(cell_centre(map, cell), scale2(side_vector((int)side), 0.5f - size.z));
    centre.raw[side_dx(side) ? 1 : 0] += shift;
    block.centre = v3(centre.x, block.centre.y, centre.y);
    block.half_size = side_dx(side) ? v3(size.z, size.y, size.x) : size;
    return block;
}

Block block_of_arch(const Map *map, Cell cell, Side side, float wall_height) {
    // Over low walls it is slim, and clears the snakes.
    float half = fminf(0.12f * wall_height, 0.35f);
    return on_side(map, cell, side, 0,
                   (Block){v3(0, fmaxf(wall_height - half, 0.85f), 0), v3(0.5f, half, half),
                           colour_from_screen(0xFFE0B0), 0.15f});
}

void block_list_add_gates(BlockList *list, const Map *map, bool posts) {
    for (int i = 0; i < map->portal_count; i++) {
        const Portal *portal = &map->portals[i];
        for (const PortalEnd *end = portal->ends; end < portal->ends + 2; end++) {
            Block post = {.half_size = v3(0.11f, 1.15f, 0.11f), portal_colour(i), 1.2f};
            Block curtain = {.half_size = v3(0.5f, 0.9f, 0.025f), portal_colour(i), 1};
            for (int offset = 0; !posts && offset < portal->width; offset++) {
                block_list_add(
                    list, on_side(map, portal_end_cell(map, *end, offset), end->side, 0, curtain));
            }
            if (posts) {
                block_list_add(list,
                               on_side(map, portal_end_cell(map, *end, 0), end->side, -0.4f, post));
                block_list_add(list, on_side(map, portal_end_cell(map, *end, portal->width - 1),
                                             end->side, 0.4f, post));
            }
        }
    }
}

void block_list_add_rails(BlockList *list, const Space *space, Topology topology, Cell cell) {
    const Map *map = &space->map;
    bool deadly = map->edges == EDGES_DEADLY;
    for (int side = 0; side < SIDE_COUNT && !tile_is_solid(map->tiles[cell]); side++) {
        Link link = space_link(space, topology, cell, side);
        if (link.cell == CELL_NONE || map->tiles[link.cell] == TILE_GAP) {
            float height = link.cell == CELL_NONE ? 0.3f : 0.14f;
            block_list_add(list, on_side(map, cell, side, 0,
                                         (Block){.half_size = v3(0.5f, height, 0.05f),
                                                 colour_from_screen(deadly ? 0xFF4038 : 0xC8D4F0),
                                                 deadly ? 0.9f : 0.2f}));
        }
    }
}

void block_list_add_thing(BlockList *list, const Map *map, const Thing *thing, float wall_height) {
    vec3s centre = v3(thing->point.x, 0, thing->point.y);
    for (int side = 0; thing->kind == THING_TARGET && side < SIDE_COUNT; side++) {
        Block edge = {.half_size = v3(0.5f, 0.07f, 0.06f), thing->colour, 0.8f};
        block_list_add(list, on_side(map, thing->cell, side, 0, edge));
    }
    if (thing->kind == THING_DOOR) {
        float height = glm_lerp(0.9f * wall_height, 0.03f, thing->progress);
        block_list_add(list, (Block){centre, v3(0.5f, height, 0.5f), thing->colour, 0.25f});
    } else if (thing->kind == THING_CRATE) {
        block_list_add(list, (Block){centre, v3(0.39f, 0.66f, 0.39f), thing->colour, 0.12f});
    }
}
