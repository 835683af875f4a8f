// Drawing boxes, and all the boxes of a map, uploaded once for the surface view.
#pragma once

#include "render/block_list.h"
#include "render/mesh.h"
#include "scene/culling.h"

typedef struct {
    int first;
    int count;
} BlockRange;

typedef struct {
    Mesh box;
    GLuint instances;
    // The solid ones, for each district. Owned.
    BlockRange *solid;
    BlockRange clear;
    // Which sides are closed depends on the topology. All five sets are uploaded once.
    BlockRange fences[TOPOLOGY_COUNT];
} Blocks;

void blocks_init(Blocks *blocks, Gpu *gpu, const Space *space, const Culling *culling);
void blocks_free(Blocks *blocks);

// For boxes from any buffer. Clear ones need blending.
void blocks_begin(Gpu *gpu, bool clear);
void blocks_draw_range(const Blocks *blocks, GLuint buffer, BlockRange range);

void blocks_draw_solid(const Blocks *blocks, Gpu *gpu, Shape shape, const Culling *culling);
// Needs blending.
void blocks_draw_clear(const Blocks *blocks, Gpu *gpu);
