// Walls, glass, the kerbs along gaps and closed sides, gates and arches, as boxes. Most
// are centred on the floor, so they show on both sides of it.
#pragma once

#include "render/mesh.h"
#include "render/quality.h"
#include "scene/culling.h"
#include "scene/scene.h"

// shaders/block.glsl has the same numbers.
enum {
    BLOCK_HARD,
    BLOCK_PADDED,
    BLOCK_ROUNDED,
    BLOCK_STONE,
    BLOCK_STRIPED,
    BLOCK_SPIKE,
    BLOCK_GLOWING,
    BLOCK_PEBBLE
};

// The centre and the size are (map x, height, map y).
typedef struct {
    vec3s centre;
    vec3s half_size;
    vec3s colour;
    // This is one of the kinds above.
    float kind;
} Block;

// Starts as {0}. Owns `items`.
typedef struct {
    Block *items;
    int count;
    int capacity;
} BlockList;

void block_list_add(BlockList *list, Block block);

Block block_of_wall(const Map *map, Cell cell, float height);
Block block_of_glass(const Map *map, Cell cell, float height);
// The foot of a cave's rock shows exactly where the rules have a wall.
Block block_of_rock_foot(const Map *map, Cell cell);
// The piece of a beam that is over this cell.
Block block_of_arch(const Map *map, Cell cell, Side side, float wall_height);

void block_list_add_kerbs(BlockList *list, const Space *space, Topology topology, Cell cell);
// Adds nothing unless it is a crate, a door or a target.
void block_list_add_thing(BlockList *list, const Map *map, const Thing *thing, float wall_height);

typedef struct {
    int first;
    int count;
} BlockRange;

// All the boxes of a map, which are uploaded once for the surface view.
typedef struct {
    Mesh box;
    GLuint instances;
    // Each district has a range of solid boxes. This array is owned.
    BlockRange *solid;
    BlockRange clear;
    // Which sides are closed depends on the topology. All five sets are uploaded once.
    BlockRange fences[TOPOLOGY_COUNT];
} Blocks;

void blocks_init(Blocks *blocks, Gpu *gpu, const Space *space, const Culling *culling,
                 const Quality *quality);
void blocks_free(Blocks *blocks);

// These two draw boxes from any buffer. Clear ones need blending.
void blocks_begin(Gpu *gpu, bool clear);
void blocks_draw_range(const Blocks *blocks, GLuint buffer, BlockRange range);

void blocks_draw_solid(const Blocks *blocks, Gpu *gpu, const Folding *folding,
                       const Culling *culling);
// Needs blending.
void blocks_draw_clear(const Blocks *blocks, Gpu *gpu);
